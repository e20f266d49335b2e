//! Finding the directions in a mark's label, so that they can be drawn as arrows.

use super::Outcome;
use crate::direction::Digit;

/// A part of a label.
#[derive(Clone, Debug, PartialEq)]
pub enum LabelPiece {
    /// Words.
    Text(String),
    /// A numpad direction.
    Arrow(Digit),
}

impl Outcome {
    /// Splits one of its labels into words and directions.
    pub fn pieces(&self, label: &str) -> Vec<LabelPiece> {
        // A miss reads "step 3 (6) got 4 instead", or ends in a time.
        let span = match self {
            Self::Step(_) => 0..label.len(),
            Self::Fault(_) if label.starts_with("step ") => {
                label.find('(').unwrap_or(label.len())
                    ..label.find(" held only").unwrap_or(label.len())
            }
            _ => 0..0,
        };
        let mut pieces = Vec::new();
        let mut start = 0;
        let is_in_name = |letter: Option<char>| {
            letter.is_some_and(|letter| letter.is_alphanumeric() || letter == '_')
        };
        for (at, letter) in label.char_indices().filter(|(at, _)| span.contains(at)) {
            if let Some(digit) = letter
                .to_digit(10)
                .and_then(|number| Digit::new(number as u8))
                && !is_in_name(label[..at].chars().next_back())
                && !is_in_name(label[at + 1..].chars().next())
            {
                pieces.extend([
                    LabelPiece::Text(label[start..at].to_owned()),
                    LabelPiece::Arrow(digit),
                ]);
                start = at + 1;
            }
        }
        pieces.push(LabelPiece::Text(label[start..].to_owned()));
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_directions_become_arrows() {
        let shown = |outcome: Outcome| -> String {
            let pieces = outcome.pieces(&outcome.label()).into_iter();
            let texts = pieces.map(|piece| match piece {
                LabelPiece::Text(text) => text,
                LabelPiece::Arrow(_) => "*".to_owned(),
            });
            texts.collect()
        };
        assert_eq!(shown(Outcome::Step("7|8+fire_2".to_owned())), "*|*+fire_2");
        let faults = [
            ("step 3 (6) got 4 instead", "step 3 (*) got * instead"),
            ("step 1 ([4]) held only 8 ms", "step 1 ([*]) held only 8 ms"),
        ];
        for (words, wanted) in faults {
            assert_eq!(shown(Outcome::Fault(words.to_owned())), wanted);
        }
        assert_eq!(shown(Outcome::Consumed(0.005)), "consumed after 5 ms");
    }
}
