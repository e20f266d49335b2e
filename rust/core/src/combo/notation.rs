//! Reading steps as users write them.

use super::step::{ComboStep, StepChoice};
use crate::cause::ActionName;
use crate::direction::{Digit, DigitSet};
use std::collections::BTreeSet;

const MOST_STEPS: usize = 32;
const MOST_ACTIONS: usize = 32;
const MOST_CHOICES: usize = 256;

/// What a step may say, for a warning about one that is mistyped.
pub const FORMS: &str = "A step is an action (\"fire\"), numpad directions (\"6\", \"236\"), a \
    circle (\"360\"), a charge (\"[4]\", \"[fire]\") or a release (\"]fire[\"). Join several with + \
    for all of them (\"6+fire\"), or with | for any of them (\"light|heavy\").";

const CIRCLE: &str = "360";

/// Why steps make no combo.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// One step cannot be performed.
    #[error("steps[{index}] (\"{text}\") {fault}. {FORMS}")]
    Step {
        /// Which step.
        index: usize,
        /// What it says.
        text: String,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// It is past a limit.
    #[error(
        "steps has more than {MOST_STEPS} steps or {MOST_ACTIONS} different actions. Shorten the combo."
    )]
    TooLong,
}

/// A combo's steps, parsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sequence {
    /// For a character that faces right, and for one that faces left.
    pub facings: [Vec<ComboStep>; 2],
    /// The actions that the steps name, in either facing.
    pub actions: Vec<ActionName>,
    /// Whether its last direction follows an earlier one.
    pub has_motion: bool,
    /// Whether its last step may need several presses.
    pub ends_with_chord: bool,
}

impl Sequence {
    /// Parses steps such as `"down + right"` and `"[4]"`. `sides` are the actions of left, right, up
    /// and down.
    pub fn parse(texts: &[String], sides: &[Option<ActionName>; 4]) -> Result<Self, StepError> {
        if texts.len() > MOST_STEPS {
            return Err(StepError::TooLong);
        }
        let mut parser = StepParser {
            sides,
            sequence: Self::default(),
        };
        for (index, text) in texts.iter().enumerate() {
            match parser.add_steps(text, index) {
                _ if parser.sequence.is_too_long() => {
                    return Err(StepError::TooLong);
                }
                Ok(()) => {}
                Err(fault) => {
                    let text = text.clone();
                    return Err(StepError::Step { index, text, fault });
                }
            }
        }
        let mut sequence = parser.sequence;
        let steps = &sequence.facings[0];
        let mut directions = steps.iter().filter(|step| step.has_direction);
        sequence.has_motion = directions.next_back().is_some_and(ComboStep::is_circle)
            || directions.any(|step| !step.is_neutral());
        let mut last_choices = steps.last().into_iter().flat_map(|step| &step.choices);
        sequence.ends_with_chord = last_choices.any(|choice| choice.pressed.len() > 1);
        Ok(sequence)
    }

    fn is_too_long(&self) -> bool {
        self.actions.len() > MOST_ACTIONS || self.facings[0].len() > MOST_STEPS
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Charged,
    Released,
    Circle,
}

#[derive(Clone)]
enum Subject {
    Action(ActionName),
    Digits(DigitSet),
}

/// What stands between two plus signs: any one of these.
type Alternatives = Vec<(Form, Subject)>;

/// What is wrong with a step.
type StepFault = &'static str;

struct StepParser<'a> {
    sides: &'a [Option<ActionName>; 4],
    sequence: Sequence,
}

impl StepParser<'_> {
    /// Adds the steps of one entry of `steps`. In `"236+fire"`, the button goes with the last direction.
    fn add_steps(&mut self, text: &str, source: usize) -> Result<(), StepFault> {
        let mut parts: Vec<_> = text.split('+').map(str::trim).collect();
        let is_motion = |part: &&str| *part == CIRCLE || directions_of(part).is_some();
        let Some(place) = parts.iter().position(is_motion) else {
            return self.add_step(text, source);
        };
        let mut directions = directions_of(parts[place]).unwrap_or_else(|| vec![CIRCLE]);
        if parts[place] == CIRCLE {
            parts.remove(place);
        } else {
            parts[place] = directions.pop().expect("a motion has several directions");
        }
        for direction in directions.into_iter().take(MOST_STEPS + 1) {
            self.add_step(direction, source)?;
        }
        if parts.is_empty() {
            Ok(())
        } else {
            self.add_step(&parts.join("+"), source)
        }
    }

    fn add_step(&mut self, text: &str, source: usize) -> Result<(), StepFault> {
        let mut parts = Vec::new();
        for part in text.split('+') {
            let mut alternatives = Vec::new();
            if text == CIRCLE {
                for digit in DigitSet::matching(|digit| digit != Digit::NEUTRAL).iter() {
                    self.add_digit(digit, Form::Circle, &mut alternatives)?;
                }
            } else {
                self.read(part.trim(), Form::Plain, &mut alternatives)?;
            }
            parts.push(alternatives);
        }
        let mirror = |part: &Alternatives| {
            part.iter()
                .map(|alternative| self.mirrored(alternative))
                .collect()
        };
        let mirrored: Vec<_> = parts.iter().map(mirror).collect();
        for (facing, parts) in [parts, mirrored].iter().enumerate() {
            let mut step = step_of(parts)?;
            let actions: BTreeSet<_> = step.actions().cloned().collect();
            for action in &actions {
                self.note_action(action)?;
            }
            let is_button =
                |action: &&ActionName| !self.sides.iter().flatten().any(|side| side == *action);
            step.buttons = actions.iter().filter(is_button).cloned().collect();
            step.has_direction = step.has_digits() || step.buttons.len() < actions.len();
            step.text = text.trim().to_owned();
            step.source = source;
            self.sequence.facings[facing].push(step);
        }
        Ok(())
    }

    /// Adds what `text` names to `found`. Brackets around it have given it the `form`.
    fn read(&mut self, text: &str, form: Form, found: &mut Alternatives) -> Result<(), StepFault> {
        let between = |open, close| {
            let inner = text.strip_prefix(open)?.strip_suffix(close)?.trim();
            // "[4]|[2]" is two charges, and not one of "4]|[2".
            let is_two = inner.contains('|') && inner.contains(['[', ']']);
            (form == Form::Plain && !is_two).then_some(inner)
        };
        let digit = match text.as_bytes() {
            [] => return Err("has an empty name"),
            [byte] => Digit::new(byte.wrapping_sub(b'0')),
            _ => None,
        };
        if text == CIRCLE || directions_of(text).is_some() {
            return Err(
                "has several directions inside brackets or beside |. Give each its own step, as in [\"[2]\", \"7|8|9\"]",
            );
        }
        let (charged, released) = (between('[', ']'), between(']', '['));
        let is_notation = digit.is_some() || charged.or(released).is_some() || text.contains('|');
        if !is_notation {
            let action = ActionName::from(text);
            self.note_action(&action)?;
            found.push((form, Subject::Action(action)));
            return Ok(());
        }
        match (digit, charged, released) {
            (Some(digit), ..) => self.add_digit(digit, form, found),
            (_, Some(inner), _) => self.read(inner, Form::Charged, found),
            (.., Some(inner)) => self.read(inner, Form::Released, found),
            _ => text
                .split('|')
                .try_for_each(|part| self.read(part.trim(), form, found)),
        }
    }

    /// The digits of one part are one set, so that a charge lasts from one of them to the next.
    fn add_digit(
        &self,
        digit: Digit,
        form: Form,
        found: &mut Alternatives,
    ) -> Result<(), StepFault> {
        let lacks = |side: usize| digit.sides()[side] && self.sides[side].is_none();
        if form == Form::Released {
            return Err("releases a direction, where \"5\" is letting go");
        } else if lacks(0) || lacks(1) {
            return Err("needs mirror_actions to be two actions, left and then right");
        } else if lacks(2) || lacks(3) {
            return Err("needs vertical_actions to be two actions, up and then down");
        }
        let known = found.iter_mut().find_map(|known| match known {
            (known_form, Subject::Digits(digits)) if *known_form == form => Some(digits),
            _ => None,
        });
        match known {
            Some(digits) => *digits = digits.iter().chain([digit]).collect(),
            None => found.push((form, Subject::Digits(digit.into()))),
        }
        Ok(())
    }

    fn note_action(&mut self, action: &ActionName) -> Result<(), StepFault> {
        let actions = &mut self.sequence.actions;
        if !actions.contains(action) {
            actions.push(action.clone());
        }
        (actions.len() <= MOST_ACTIONS)
            .then_some(())
            .ok_or("has too many actions")
    }

    fn mirrored(&self, (form, subject): &(Form, Subject)) -> (Form, Subject) {
        let subject = match (subject, &self.sides[..2]) {
            (Subject::Digits(digits), _) => {
                Subject::Digits(digits.iter().map(Digit::mirrored).collect())
            }
            (Subject::Action(name), [Some(left), Some(right)]) if left == name || right == name => {
                Subject::Action(if left == name { right } else { left }.clone())
            }
            _ => subject.clone(),
        };
        (*form, subject)
    }
}

/// The steps of a motion such as `"236"` or `"[4]6"`, if the text is two or more directions.
fn directions_of(mut text: &str) -> Option<Vec<&str>> {
    let mut directions = Vec::new();
    while !text.is_empty() {
        let (direction, rest) = text.split_at(match text.as_bytes() {
            [b'1'..=b'9', ..] => 1,
            [b'[', b'1'..=b'9', b']', ..] => 3,
            _ => return None,
        });
        directions.push(direction);
        text = rest.trim_start();
    }
    (directions.len() > 1).then_some(directions)
}

/// Makes a choice of each way to pick one alternative from every part.
fn step_of(parts: &[Alternatives]) -> Result<ComboStep, StepFault> {
    let mut step = ComboStep {
        choices: vec![StepChoice::default()],
        ..ComboStep::default()
    };
    let has_alternatives = parts.iter().any(|part| part.len() > 1);
    for part in parts {
        if step.choices.len() * part.len() > MOST_CHOICES {
            return Err("can be made in too many ways");
        }
        let (mut choices, mut fault) = (BTreeSet::new(), "");
        for (form, subject) in part {
            if let Subject::Digits(digits) = subject {
                step.written_digits = step.written_digits.iter().chain(digits.iter()).collect();
            }
            for choice in &step.choices {
                match extended(choice.clone(), *form, subject, has_alternatives) {
                    Ok(choice) => _ = choices.insert(choice),
                    Err(reason) => fault = reason,
                }
            }
        }
        if choices.is_empty() {
            return Err(fault);
        }
        step.choices = choices.into_iter().collect();
    }
    Ok(step)
}

fn extended(
    mut choice: StepChoice,
    form: Form,
    subject: &Subject,
    has_alternatives: bool,
) -> Result<StepChoice, StepFault> {
    match subject {
        Subject::Digits(_) if choice.any_digits().is_some() => {
            return Err("has two directions, where a diagonal is one digit");
        }
        Subject::Digits(digits) if form != Form::Charged => {
            choice.digits = Some(*digits);
            choice.is_circle = form == Form::Circle;
        }
        Subject::Digits(digits) => {
            let charges = |held: Digit| digits.iter().any(|digit| held.includes(digit));
            choice.charged_digits = Some(DigitSet::matching(charges));
        }
        Subject::Action(action)
            if has_alternatives && choice.actions().any(|named| named == action) =>
        {
            return Err("needs the same action for two of its parts");
        }
        Subject::Action(action) => {
            let list = match form {
                Form::Plain | Form::Circle => &mut choice.pressed,
                Form::Charged => &mut choice.charged,
                Form::Released => &mut choice.released,
            };
            if let Err(place) = list.binary_search(action) {
                list.insert(place, action.clone());
            }
            if choice.released.contains(action)
                && choice.held_actions().any(|named| named == action)
            {
                return Err("has an action both held and released");
            }
        }
    }
    Ok(choice)
}
