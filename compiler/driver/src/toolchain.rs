use crate::{Result, compile::Job, options::Options};
pub fn write_placeholders(_: &Job, _: &Options) -> Result<()> { Ok(()) }
pub fn link_bytecode(_: &Options) -> Result<()> { Ok(()) }
