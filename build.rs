//! Rebuilds when a file is added to or removed from an embedded directory, which `include_dir!` doesn't track.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=config");
}
