//! That the manual, the completions and the layout are true.

use std::fs;
use std::process::Command;

use crate::support::{Case, Run, repository};

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

/// The fenced blocks of a page: the language, and the lines.
fn blocks(page: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    page.split("```").skip(1).step_by(2).map(|block| {
        let mut lines = block.lines();
        (lines.next().unwrap(), lines.collect())
    })
}

/// Does what a page says. A command exits with 0 unless its comment ends in `status N`; a `diff` block edits a file;
/// each line of a `text` block but `…` is in the output of the command before it.
/// Gives the number of commands.
fn follow(page: &str, case: &Case) -> usize {
    let (mut folder, mut printed, mut commands) = (String::new(), String::new(), 0);
    for (language, lines) in blocks(page) {
        match language {
            "sh" => {
                for line in lines {
                    let (command, comment) = line.split_once(" # ").unwrap_or((line, ""));
                    folder = command.strip_prefix("cd ").map_or(folder, |name| format!("{}/", name.trim()));
                    if let Some(arguments) = command.strip_prefix("git ") {
                        let mut git = Command::new("git");
                        git.args([
                            "-c",
                            "user.name=test",
                            "-c",
                            "user.email=test@example.com",
                            "-c",
                            "commit.gpgsign=false",
                        ]);
                        Run::of(git.args(arguments.split(' ')).current_dir(case.path(&folder)), "").exits(0);
                    }
                    let Some(arguments) =
                        ["fanout ", "cargo run -q -- "].iter().find_map(|start| command.strip_prefix(start))
                    else {
                        continue;
                    };
                    let status =
                        comment.rsplit_once("status ").and_then(|(_, status)| status.parse().ok()).unwrap_or(0);
                    let run = Run::of(case.command(arguments).current_dir(case.path(&folder)), "").exits(status);
                    (printed, commands) = (run.stdout + &run.stderr, commands + 1);
                }
            }
            "diff" => {
                let side = |sign| {
                    lines[1..]
                        .iter()
                        .filter_map(|line| Some(format!("{}\n", line.strip_prefix(sign)?)))
                        .collect::<String>()
                };
                case.edit(&format!("{folder}{}", lines[0].strip_prefix("--- ").unwrap()), &side('-'), &side('+'));
            }
            "text" => {
                for line in lines.into_iter().filter(|line| *line != "…") {
                    assert!(printed.contains(line), "{line:?} is missing from:\n{printed}");
                }
            }
            _ => {}
        }
    }
    commands
}

#[test]
fn the_readme_works_as_written() {
    assert!(follow(&read("README.md"), &Case::copy_of("examples")) > 3);
}

#[test]
fn each_page_opens_with_an_example_that_works() {
    let has_other_opening = ["ci", "editors", "performance", "rules", "tutorial"];
    for page in fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path()) {
        if page.is_file() && !has_other_opening.contains(&page.file_stem().unwrap().to_str().unwrap()) {
            let text = fs::read_to_string(&page).unwrap();
            println!("following {}", page.display());
            assert!(follow(text.split("\n## ").next().unwrap(), &Case::copy_of("examples")) > 0);
        }
    }
}

#[test]
fn the_tutorial_works_as_written() {
    assert!(follow(&read("docs/tutorial.md"), &Case::empty()) > 3);
}

#[test]
fn the_migration_guide_works_as_written() {
    assert!(follow(&read("docs/migrating.md"), &Case::copy_of("examples")) > 0);
}

#[test]
fn the_completions_are_current() {
    for (shell, file) in
        [("bash", "fanout.bash"), ("zsh", "_fanout"), ("fish", "fanout.fish"), ("powershell", "_fanout.ps1")]
    {
        let (script, path) =
            (Case::empty().run(&format!("completions {shell}")).exits(0).stdout, format!("completions/{file}"));
        if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            fs::write(repository().join(&path), &script).unwrap();
        }
        assert!(read(&path) == script, "{path} is out of date: run the tests with INSTA_UPDATE=always");
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let page = read("ARCHITECTURE.md");
    let order: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let imports = regex::Regex::new(r"crate::(\w+|\{[^;]*\})").unwrap();
    let sources = walkdir::WalkDir::new(repository().join("src")).into_iter().map(|entry| entry.unwrap().into_path());
    for file in sources.filter(|path| {
        path.extension().is_some_and(|it| it == "rs") && !path.ends_with("src/lib.rs") && !path.ends_with("src/main.rs")
    }) {
        let module = file.strip_prefix(repository().join("src")).unwrap().iter().next().unwrap().to_str().unwrap();
        let rank = order
            .iter()
            .position(|name| *name == module.trim_end_matches(".rs"))
            .unwrap_or_else(|| panic!("{module} is not listed"));
        for import in imports.captures_iter(&fs::read_to_string(&file).unwrap()) {
            let below = import[1].split(|c: char| !c.is_alphanumeric()).find(|name| order[rank + 1..].contains(name));
            assert_eq!(below, None, "in {}", file.display());
        }
    }
}
