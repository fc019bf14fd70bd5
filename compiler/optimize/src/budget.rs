//! How much a unit's code may grow. Sizes are in operations; see [`crate::summary::size`].

/// What a unit is for, which decides how much compile time its speed is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It does the work itself, so any of its code may be what takes the time.
    Program,
    /// It offers functions. A client can still inline and copy those that it calls often.
    Library,
}

#[derive(Clone, Copy)]
pub struct Budget {
    /// A function may reach this size, plus `growth` times its own.
    base_size: usize,
    growth: usize,
    /// What the calls that are inlined in one function may add up to.
    pub inlined: usize,
    /// What the specialised copies may.
    pub copies: usize,
    /// What the copies for closures may, in the code that the entry leads to and in the rest.
    pub used_closures: usize,
    pub exported_closures: usize,
}

impl Budget {
    pub fn new(purpose: Purpose, unit_size: usize) -> Budget {
        // In a large unit, less of the code is hot.
        let inlined = (2_500_000 / unit_size.max(1)).max(100);
        match purpose {
            Purpose::Program => Budget {
                base_size: 1500,
                growth: 3,
                inlined: inlined.min(1000),
                copies: 8000 + unit_size / 4,
                used_closures: 10_000,
                exported_closures: 1500,
            },
            Purpose::Library => Budget {
                base_size: 150,
                growth: 2,
                inlined: inlined.min(250),
                copies: 1000 + unit_size / 4,
                used_closures: 300,
                exported_closures: 300,
            },
        }
    }

    pub fn max_size(&self, raw_size: usize) -> usize {
        self.base_size + self.growth * raw_size
    }
}
