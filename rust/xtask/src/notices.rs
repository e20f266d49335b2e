//! Keeps the addon's licence files in step with the code.

use std::collections::BTreeSet;

use crate::{files, repo};

#[test]
fn the_notices_list_exactly_the_crates_that_are_linked() {
    let tree = repo::cargo()
        .args(["tree", "--locked", "--package=steady_input", "--target=all"])
        .args([
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--no-dedupe",
        ])
        .arg("--format={p} | {l}")
        .output()
        .unwrap();
    assert!(
        tree.status.success(),
        "{}",
        String::from_utf8_lossy(&tree.stderr)
    );
    let tree = String::from_utf8(tree.stdout).unwrap();
    let linked: BTreeSet<_> = tree
        .lines()
        .filter(|line| !line.starts_with("steady_"))
        .map(str::to_owned)
        .collect();

    let notices = files::read_text(&repo::addon().join("THIRD_PARTY_NOTICES.md")).unwrap();
    let listed: BTreeSet<_> = notices
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|row| {
            row.replace('`', "")
                .split(" | ")
                .take(2)
                .collect::<Vec<_>>()
                .join(" | ")
        })
        .map(|row| row.trim_start_matches("| ").to_owned())
        .collect();
    assert_eq!(listed, linked, "update the table in THIRD_PARTY_NOTICES.md");
}

#[test]
fn the_addon_carries_the_projects_licence() {
    let read = |dir: std::path::PathBuf| files::read_text(&dir.join("LICENSE")).unwrap();
    assert_eq!(read(repo::addon()), read(repo::root()));
}
