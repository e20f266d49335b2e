//! Reads one-line entries of Godot's INI-like files: project.godot and .gdextension.

/// The keys and unquoted values under `[name]`.
pub fn section<'a>(
    text: &'a str,
    name: &str,
) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let header = format!("[{name}]");
    let mut is_inside = false;
    text.lines().map(str::trim).filter_map(move |line| {
        if line.starts_with('[') {
            is_inside = line.starts_with(&header);
        }
        entry(line).filter(|_| is_inside)
    })
}

pub fn entry(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=').filter(|_| !line.starts_with(';'))?;
    Some((key.trim().trim_matches('"'), value.trim().trim_matches('"')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_one_section_without_its_comments() {
        let text = "a=0\r\n[one]\r\n\r\nb = \"x=y\"\r\n; c=2\r\n[two]\r\nd=3\r\n";
        assert_eq!(section(text, "one").collect::<Vec<_>>(), [("b", "x=y")]);
    }
}
