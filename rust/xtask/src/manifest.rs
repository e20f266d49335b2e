//! The addon's .gdextension file.

use anyhow::Result;

use crate::{files, godot_config, repo};

pub const FILE: &str = "steady_input.gdextension";

pub fn read() -> Result<String> {
    files::read_text(&repo::addon().join(FILE))
}

/// The classes that the addon registers. Each has an icon.
pub fn classes(manifest: &str) -> Vec<&str> {
    godot_config::section(manifest, "icons")
        .map(|(class, _)| class)
        .collect()
}

/// The manifest without the libraries that are not held. A listed one that is missing fails an
/// export with a file error; an unlisted one gets Godot's warning that names the platform.
pub fn listing_only(manifest: &str, is_held: impl Fn(&str) -> bool) -> String {
    let is_kept = |line: &&str| match godot_config::entry(line) {
        Some((_, path)) if path.starts_with("bin/") => is_held(path),
        _ => true,
    };
    manifest
        .lines()
        .filter(is_kept)
        .flat_map(|line| [line, "\n"])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform;

    fn libraries(manifest: &str) -> Vec<(&str, String)> {
        let entries = godot_config::section(manifest, "libraries");
        entries
            .map(|(name, path)| (name, path.to_owned()))
            .collect()
    }

    #[test]
    fn it_lists_every_platform() {
        let wanted = platform::ALL.map(|platform| (platform.name, platform.library()));
        assert_eq!(libraries(&read().unwrap()), wanted);
    }

    #[test]
    fn libraries_that_are_not_held_are_left_out() {
        let whole = read().unwrap();
        let trimmed = listing_only(&whole, |path| path.ends_with("x86_64.dll"));
        let dll = "bin/steady_input.windows.x86_64.dll".to_owned();
        assert_eq!(libraries(&trimmed), [("windows.x86_64", dll)]);
        assert_eq!(classes(&trimmed), classes(&whole));
    }
}
