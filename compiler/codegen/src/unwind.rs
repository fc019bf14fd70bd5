//! `.eh_frame`, by which debuggers walk the stack and the runtime finds frame tables.

use gimli::write::{Address, CommonInformationEntry, EhFrame, FrameDescriptionEntry, FrameTable};
use gimli::{DW_EH_PE_pcrel, DW_EH_PE_sdata4, DwEhPe, Encoding, Format};

use crate::code::Code;
use crate::relocated::Relocated;
use crate::x86_64;

/// It holds 32-bit relative addresses: that of function `n` is the symbol `2n`, and that of its
/// frame table `2n + 1`.
pub fn eh_frame(functions: &[Code]) -> Relocated {
    let mut table = FrameTable::default();
    let [plain, with_table] = [false, true].map(|has_table| table.add_cie(common_entry(has_table)));
    for (index, code) in functions.iter().enumerate() {
        let address = |symbol| Address::Symbol { symbol, addend: 0 };
        let mut entry = FrameDescriptionEntry::new(address(2 * index), code.end);
        entry.lsda = (!code.frame_table.is_empty()).then(|| address(2 * index + 1));
        for (offset, rule) in x86_64::frame_rules(code) {
            entry.add_instruction(offset, rule);
        }
        table.add_fde(if entry.lsda.is_some() { with_table } else { plain }, entry);
    }
    let mut section = EhFrame(Relocated::default());
    table.write_eh_frame(&mut section).expect("the rules are well formed");
    section.0
}

fn common_entry(has_table: bool) -> CommonInformationEntry {
    let relative = DwEhPe(DW_EH_PE_pcrel.0 | DW_EH_PE_sdata4.0);
    let encoding = Encoding { address_size: 8, format: Format::Dwarf32, version: 1 };
    let mut entry = CommonInformationEntry::new(encoding, 1, -8, x86_64::RETURN_ADDRESS);
    entry.fde_address_encoding = relative;
    entry.lsda_encoding = has_table.then_some(relative);
    x86_64::frameless_rules().into_iter().for_each(|rule| entry.add_instruction(rule));
    entry
}
