/// A set of a sequence's actions: bit `i` stands for [`Sequence::actions`]`[i]`.
pub type ActionSet = u32;

const MOST_STEPS: usize = 32;
const MOST_ACTIONS: usize = ActionSet::BITS as usize;

/// Why steps make no sequence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepError {
    /// A step, or a part between its `+` signs, is empty.
    #[error(
        "steps[{index}] (\"{text}\") has an empty name. Write actions joined by +, such as \"down+right\", or remove the step."
    )]
    Empty {
        /// Which step.
        index: usize,
        /// What it says.
        text: String,
    },
    /// It is past a limit.
    #[error(
        "steps has more than {MOST_STEPS} steps or {MOST_ACTIONS} different actions. Shorten the combo."
    )]
    TooLong,
}

/// A combo's steps, parsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sequence {
    actions: Vec<String>,
    plain: Vec<ActionSet>,
    mirrored: Vec<ActionSet>,
}

impl Sequence {
    /// Parses steps such as `"down + right"`. The two `mirror` actions swap when it is mirrored.
    pub fn parse(steps: &[impl AsRef<str>], mirror: Option<[&str; 2]>) -> Result<Self, StepError> {
        if steps.len() > MOST_STEPS {
            return Err(StepError::TooLong);
        }
        let mut sequence = Self::default();
        for (index, step) in steps.iter().enumerate() {
            let (mut plain, mut mirrored) = (0, 0);
            for name in step.as_ref().split('+').map(str::trim) {
                if name.is_empty() {
                    let text = step.as_ref().to_owned();
                    return Err(StepError::Empty { index, text });
                }
                plain |= sequence.set_of(name)?;
                mirrored |= sequence.set_of(match mirror {
                    Some([one, other] | [other, one]) if one == name => other,
                    _ => name,
                })?;
            }
            sequence.plain.push(plain);
            sequence.mirrored.push(mirrored);
        }
        Ok(sequence)
    }

    /// Every action that it names, mirrored or not.
    pub fn actions(&self) -> &[String] {
        &self.actions
    }

    /// The actions of each step.
    pub fn steps(&self, mirrored: bool) -> &[ActionSet] {
        if mirrored {
            &self.mirrored
        } else {
            &self.plain
        }
    }

    /// The actions of all steps.
    pub fn used(&self, mirrored: bool) -> ActionSet {
        self.steps(mirrored)
            .iter()
            .fold(0, |used, step| used | step)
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
