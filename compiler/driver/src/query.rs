use crate::{Library, Result, options::{Options, Query}};
pub fn answer(_: &Query, _: &Options, _: &Library) -> Result<()> {
    crate::report::to_stdout(&crate::command_line::help("", crate::command_line::COMPILER_FLAGS))
}
