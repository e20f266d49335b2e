//! Finds a project's own classes and autoloads that have the name of one of the addon's.

use std::path::Path;

use anyhow::Result;

use crate::{files, godot_config};

/// One line for each clash, which says what to remove.
pub fn find(project: &Path, classes: &[&str]) -> Result<Vec<String>> {
    let settings = files::read_text(&project.join("project.godot"))?;
    let mut clashes: Vec<_> = godot_config::section(&settings, "autoload")
        .filter(|(name, _)| classes.contains(name))
        .map(|(name, _)| format!("the autoload {name}, in Project Settings > Globals"))
        .collect();
    for file in files::list(project)? {
        let source = || files::read_text(&project.join(&file));
        // Godot demands that a C# class has the name of its file.
        let csharp_class = file
            .rsplit('/')
            .next()
            .and_then(|name| name.strip_suffix(".cs"));
        if file.ends_with(".gd")
            && let Some(name) = class_name(&source()?)
            && classes.contains(&name.as_str())
        {
            clashes.push(format!("`class_name {name}`, in {file}"));
        } else if let Some(name) = csharp_class
            && classes.contains(&name)
            && source()?.contains("GlobalClass")
        {
            clashes.push(format!("the global class {name}, in {file}"));
        }
    }
    Ok(clashes)
}

fn class_name(source: &str) -> Option<String> {
    let code = without_comments_and_strings(source);
    let mut words = code
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|w| !w.is_empty());
    // A script's header ends at its first member; after that, `class_name` may be a dictionary key.
    let keyword = words.find(|word| ["class_name", "var", "const", "func"].contains(word))?;
    words
        .next()
        .filter(|_| keyword == "class_name")
        .map(str::to_owned)
}

fn without_comments_and_strings(source: &str) -> String {
    let mut code = String::new();
    let mut rest = source;
    while let Some(start) = rest.find(['#', '"', '\'']) {
        code.extend([&rest[..start], " "]);
        rest = &rest[start..];
        let quote = ["\"\"\"", "'''", "\"", "'"]
            .into_iter()
            .find(|quote| rest.starts_with(quote));
        let end = quote.unwrap_or("\n");
        rest = rest[end.len()..]
            .split_once(end)
            .map_or("", |(_, after)| after);
    }
    code + rest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::folder_with;

    #[test]
    fn reads_every_form_of_class_name() {
        for source in [
            "class_name InputBuffer",
            "extends Node\r\nclass_name InputBuffer\r\n",
            "# It's a buffer.\n@tool class_name\tInputBuffer extends Node",
            "@icon(\"res://#1.svg\") extends Node; class_name InputBuffer# mine",
        ] {
            assert_eq!(
                class_name(source).as_deref(),
                Some("InputBuffer"),
                "{source}"
            );
        }
    }

    #[test]
    fn a_mention_is_no_class_name() {
        for source in [
            "# class_name InputBuffer",
            "\"\"\"\nA \" and\nclass_name InputBuffer\n\"\"\"",
            "var kinds = {class_name = InputBuffer}",
            "class_name",
        ] {
            assert_eq!(class_name(source), None, "{source}");
        }
    }

    #[test]
    fn names_each_clash_despite_bom_and_crlf() {
        let project = folder_with(&[
            (
                "project.godot",
                "\u{feff}[autoload]\r\nTickInput=\"*a.gd\"\r\n[input]\r\nInputBuffer={}",
            ),
            (
                "net/TickInput.cs",
                "[GlobalClass] partial class TickInput : Node {}",
            ),
            ("plain/InputBuffer.cs", "class InputBuffer {}"),
            ("player/buffer.gd", "\u{feff}class_name InputBuffer\r\n"),
            ("player/buffer_2d.gd", "class_name InputBuffer2D\n"),
        ]);
        assert_eq!(
            find(project.path(), &["InputBuffer", "TickInput"]).unwrap(),
            [
                "the autoload TickInput, in Project Settings > Globals",
                "the global class TickInput, in net/TickInput.cs",
                "`class_name InputBuffer`, in player/buffer.gd",
            ]
        );
    }
}
