//! Type inference: parse tree to typed tree.
//!
//! Make a [`Typer`] for each compilation unit, and call its `implementation`, `interface` or
//! `pack`. Whether or not that succeeds, the warnings are then in its `reporter`.

mod attributes;
mod class;
mod decl;
mod exhaustive;
mod expr;
mod format;
mod inclusion;
mod letrec;
mod module;
mod pattern;
mod pending;
mod placement;
mod type_expr;
mod typer;
mod unit;
mod unused;

pub use typer::{Options, Typer};
pub use unit::{Exports, TypedInterface, TypedPack, implementation_alerts};

type Res<T> = Result<T, Box<mlc_base::Diagnostic>>;
