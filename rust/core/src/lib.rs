//! The logic of Steady Input. It has no engine and no clock: inputs and time are arguments.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
