//! The entry point of the `maeul` binary.

mod cli;

/// Pathfinding allocates often, and a large town's component stores benefit from huge pages.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
