//! `maeul init`, and the example files that it writes.

use crate::cli_harness::CliHarness;

const EXAMPLE_FILES: [&str; 2] = ["mod/facilities/example.json", "mod/rules.json"];

fn init_mod() -> CliHarness {
    let cli = CliHarness::new();
    cli.run("init mod").expect_success();
    cli
}

#[test]
fn init_never_overwrites_a_file() {
    let cli = init_mod().with_file(EXAMPLE_FILES[0], "mine").with_file("mod/schemas/rules.json", "mine");
    assert!(!cli.run("init mod").expect_success().contains("made"));
    assert_eq!([cli.read_file(EXAMPLE_FILES[0]), cli.read_file("mod/schemas/rules.json")], ["mine"; 2]);
}

// Windows doesn't read the user's directories from the environment.
#[cfg(unix)]
#[test]
fn init_without_a_directory_creates_a_new_one_in_the_mods_directory_and_prints_its_path() {
    let cli = CliHarness::new();
    for name in ["mods/my-mod", "mods/my-mod-2"] {
        let stdout = cli.run("init").expect_success();
        let mod_directory =
            std::path::Path::new(stdout.lines().next().unwrap().trim_start_matches("Your mod is in "));
        assert!(
            mod_directory.starts_with(cli.get_path(""))
                && mod_directory.ends_with(name)
                && mod_directory.is_dir(),
            "{stdout}"
        );
    }
    assert!(cli.run("check --json").expect_json()["facilities"]["dumpling_shop"].is_object());
}

#[test]
fn the_example_is_valid_and_each_commented_out_line_changes_the_config() {
    let cli = init_mod();
    let initial_config = cli.check_mod().expect_json();
    for file in EXAMPLE_FILES {
        let text = cli.read_file(file);
        let commented_lines: Vec<_> = text.lines().filter(|line| line.trim().starts_with("// \"")).collect();
        assert!(!commented_lines.is_empty());
        for line in commented_lines {
            cli.write_file(file, text.replace(line, &line.replacen("//", "", 1)));
            assert!(cli.check_mod().expect_json() != initial_config, "{line} changes nothing");
        }
        cli.write_file(file, text);
    }
}

#[cfg(unix)]
#[test]
fn init_on_a_full_disk_leaves_no_file_that_prevents_startup() {
    use crate::cli_harness::{CliOutput, MAEUL_BINARY};

    // With SIGXFSZ ignored, a write beyond the file size limit fails like a write to a full disk.
    for block_limit in [0, 1, 8] {
        let cli = CliHarness::new();
        let script = format!("trap '' XFSZ; ulimit -f {block_limit}; exec \"$0\" init");
        CliOutput::from_command(cli.create_command("sh").args(["-c", &script, MAEUL_BINARY]))
            .expect_failure(&["can't be written"]);
        cli.run("check starter").expect_success();
    }
}
