//! Reading steps as users write them.

use super::Digit;
use super::direction::Digits;
use super::step::{ActionSet, Step, StepSet, may_rest};

const MOST_STEPS: usize = 32;
const MOST_ACTIONS: usize = ActionSet::BITS as usize;

/// What a step may say, for a warning about one that is mistyped.
pub const FORMS: &str = "A step is an action (\"fire\"), one numpad direction (\"6\"), a charge \
    (\"[4]\", \"[fire]\") or a release (\"]fire[\"), or several of them joined by + (\"6+fire\").";

/// Why steps make no sequence.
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

/// The actions that digits stand for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Directions<'a> {
    /// Left and right, which also swap when a sequence is mirrored.
    pub horizontal: Option<[&'a str; 2]>,
    /// Up and down.
    pub vertical: Option<[&'a str; 2]>,
}

/// The steps for one facing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Facing {
    pub steps: Vec<Step>,
    /// The actions that the steps name.
    pub named: ActionSet,
    /// Those that share a step with another.
    pub in_chords: ActionSet,
    /// The directions in which, and the actions with which, the first step is held and `step_time` stands still.
    pub rest: (Digits, ActionSet),
    /// The directions in which the first step charges without a press.
    pub self_charging: Digits,
    /// The steps that are a charge.
    pub charges: StepSet,
    /// Those but the last that are a neutral, or come before one.
    pub beside_neutral: StepSet,
    /// By a direction's number, those that turning to it may make.
    pub at_digit: [StepSet; 10],
    pub all: StepSet,
    /// Whether it has only directions before its last step, which no rest in neutral keeps going.
    pub is_motion: bool,
    /// That step's direction, if it has nothing else.
    pub last_turn: Option<Digit>,
    /// Whether any step releases several actions.
    pub has_release_chords: bool,
}

impl Facing {
    fn new(steps: Vec<Step>) -> Self {
        let chords = steps.iter().map(|step| step.plain.actions);
        let mask = |test: &dyn Fn(&Step) -> bool| {
            let chosen = steps.iter().enumerate().filter(|(_, step)| test(step));
            chosen.fold(0, |all, (index, _)| all | 1 << index)
        };
        let neutrals: StepSet = mask(&|step| step.digit() == Some(Digit::NEUTRAL));
        let (first, all) = (steps.first().copied().unwrap_or_default(), mask(&|_| true));
        // A charge that is the whole combo would repeat.
        let may_charge_itself =
            first.charged.digit.is_some() && !(steps.len() == 1 && first.is_only_charge());
        let rests_in = |digit| may_rest(&steps) && first.holds_plain(ActionSet::MAX, digit);
        let has_actions = mask(&|step| step.actions() != 0);
        let (last, charges) = (all & !(all >> 1), mask(&Step::is_charge));
        Self {
            all,
            last_turn: steps
                .last()
                .filter(|_| has_actions == 0)
                .and_then(Step::digit),
            is_motion: has_actions & !last == 0
                && all != 0
                && charges & (last | !1) == 0
                && first.charged.digit != Some(Digit::NEUTRAL),
            rest: (Digits::those(rests_in), first.plain.actions),
            self_charging: Digits::those(|digit| may_charge_itself && first.holds_charge(0, digit)),
            charges,
            beside_neutral: (neutrals | neutrals >> 1) & (all >> 1),
            at_digit: std::array::from_fn(|number| {
                mask(&|step| step.plain.digit.map(Digit::number) == Some(number as u8))
            }),
            has_release_chords: mask(&|step| step.released.count_ones() > 1) != 0,
            named: steps.iter().fold(0, |all, step| all | step.actions()),
            in_chords: chords
                .filter(|chord| chord.count_ones() > 1)
                .fold(0, |all, chord| all | chord),
            steps,
        }
    }

    /// Whether these hands rest in the first step.
    #[inline]
    pub fn rests(&self, held: ActionSet, direction: Digit) -> bool {
        self.rest.0.has(direction) & (self.rest.1 & !held == 0)
    }
}

/// A combo's steps, parsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sequence {
    actions: Vec<String>,
    /// Plain, then mirrored.
    facings: [Facing; 2],
    sides: [ActionSet; 4],
    all_sides: ActionSet,
}

impl Sequence {
    /// Parses steps such as `"down + right"` and `"[4]"`. A part for which `is_action` holds is
    /// that action, however it is spelled.
    pub fn parse(
        steps: &[impl AsRef<str>],
        directions: Directions,
        mut is_action: impl FnMut(&str) -> bool,
    ) -> Result<Self, StepError> {
        if steps.len() > MOST_STEPS {
            return Err(StepError::TooLong);
        }
        let mut sequence = Self::default();
        let mut facings = [Vec::new(), Vec::new()];
        for (index, text) in steps.iter().map(AsRef::as_ref).enumerate() {
            let refuse = |fault| StepError::Step {
                index,
                text: text.to_owned(),
                fault,
            };
            let mut both = [Step::default(); 2];
            for part in text.split('+') {
                let (form, subject) = read_part(part.trim(), &mut is_action).map_err(refuse)?;
                for (step, subject) in both.iter_mut().zip([subject, subject.mirrored(directions)])
                {
                    match subject {
                        Subject::Action(name) => add_action(step, form, sequence.set_of(name)?),
                        Subject::Direction(digit) => add_digit(step, form, digit, directions),
                    }
                    .map_err(refuse)?;
                }
            }
            for (facing, step) in facings.iter_mut().zip(both) {
                facing.push(step);
            }
        }
        if facings[0].iter().any(|step| step.digit().is_some()) {
            let pairs = [directions.horizontal, directions.vertical];
            for side in 0..4 {
                if let Some(pair) = pairs[side / 2] {
                    sequence.sides[side] = sequence.set_of(pair[side % 2])?;
                    sequence.all_sides |= sequence.sides[side];
                }
            }
        }
        sequence.facings = facings.map(Facing::new);
        Ok(sequence)
    }

    /// Every action that it listens to, mirrored or not.
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// How many steps it has.
    pub fn step_count(&self) -> usize {
        self.facings[0].steps.len()
    }

    /// Left, right, up and down. Each is empty unless a step has a digit.
    pub fn sides(&self) -> [ActionSet; 4] {
        self.sides
    }

    /// For each step, the actions without which it cannot happen.
    pub fn needs(&self, mirrored: bool) -> impl Iterator<Item = ActionSet> {
        self.facing(mirrored).steps.iter().map(|step| {
            let needed = step.digit().unwrap_or_default().sides();
            let sides = self.sides.into_iter().zip(needed);
            sides.fold(step.actions(), |all, (side, is_needed)| {
                all | (side * ActionSet::from(is_needed))
            })
        })
    }

    pub(super) fn facing(&self, mirrored: bool) -> &Facing {
        &self.facings[usize::from(mirrored)]
    }

    pub(super) fn all_sides(&self) -> ActionSet {
        self.all_sides
    }

    fn set_of(&mut self, name: &str) -> Result<ActionSet, StepError> {
        let index = self.actions.iter().position(|known| known == name);
        let index = index.unwrap_or_else(|| {
            self.actions.push(name.to_owned());
            self.actions.len() - 1
        });
        ActionSet::checked_shl(1, index as u32).ok_or(StepError::TooLong)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Charged,
    Released,
}

#[derive(Clone, Copy)]
enum Subject<'a> {
    Action(&'a str),
    Direction(Digit),
}

impl<'a> Subject<'a> {
    fn mirrored(self, directions: Directions<'a>) -> Self {
        match (self, directions.horizontal) {
            (Self::Direction(digit), _) => Self::Direction(digit.mirrored()),
            (Self::Action(name), Some([one, other] | [other, one])) if one == name => {
                Self::Action(other)
            }
            _ => self,
        }
    }
}

fn read_part<'a>(
    part: &'a str,
    is_action: &mut impl FnMut(&str) -> bool,
) -> Result<(Form, Subject<'a>), &'static str> {
    let between = |open, close| Some(part.strip_prefix(open)?.strip_suffix(close)?.trim());
    let (form, name) = match (between('[', ']'), between(']', '[')) {
        (Some(name), _) if !is_action(part) => (Form::Charged, name),
        (_, Some(name)) if !is_action(part) => (Form::Released, name),
        _ => (Form::Plain, part),
    };
    let digit = match name.as_bytes() {
        [] => return Err("has an empty name"),
        [byte] => Digit::new(byte.wrapping_sub(b'0')).filter(|_| !is_action(name)),
        _ => None,
    };
    Ok((
        form,
        digit.map_or(Subject::Action(name), Subject::Direction),
    ))
}

fn add_action(step: &mut Step, form: Form, action: ActionSet) -> Result<(), &'static str> {
    match form {
        Form::Plain => step.plain.actions |= action,
        Form::Charged => step.charged.actions |= action,
        Form::Released => step.released |= action,
    }
    match step.down() & step.released {
        0 => Ok(()),
        _ => Err("has an action both held and released"),
    }
}

fn add_digit(
    step: &mut Step,
    form: Form,
    digit: Digit,
    directions: Directions,
) -> Result<(), &'static str> {
    let [left, right, up, down] = digit.sides();
    if step.digit().is_some() {
        return Err("has two directions, where a diagonal is one digit");
    } else if (left || right) && directions.horizontal.is_none() {
        return Err("needs mirror_actions to be two actions, left and then right");
    } else if (up || down) && directions.vertical.is_none() {
        return Err("needs vertical_actions to be two actions, up and then down");
    }
    match form {
        Form::Plain => step.plain.digit = Some(digit),
        Form::Charged => step.charged.digit = Some(digit),
        Form::Released => return Err("releases a direction, where \"5\" is letting go"),
    }
    Ok(())
}
