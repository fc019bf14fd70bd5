//! Terminal settings.

use core::mem::zeroed;

use libc::*;

use super::{call, error, int, number, primitive, system_calls, unit};
use crate::allocate;
use crate::fail::Fallible;
use crate::value::Value;

system_calls! {
    caml_unix_tcsendbreak = tcsendbreak(terminal, duration) -> unit;
    caml_unix_tcdrain = tcdrain(terminal) -> unit;
    caml_unix_tcflush = tcflush(terminal, queue in [TCIFLUSH, TCOFLUSH, TCIOFLUSH]) -> unit;
    caml_unix_tcflow = tcflow(terminal, action in [TCOOFF, TCOON, TCIOFF, TCION]) -> unit;
}

/// Where a field of `Unix.terminal_io` lies in C's `termios`.
#[derive(Clone, Copy)]
enum Field {
    Input(tcflag_t),
    Output(tcflag_t),
    Control(tcflag_t),
    Local(tcflag_t),
    /// A mask of the control flags, and what each of its values means.
    Choice(tcflag_t, &'static [(tcflag_t, c_int)]),
    InputSpeed,
    OutputSpeed,
    Character(usize),
}

use Field::*;

#[rustfmt::skip]
const FIELDS: [Field; 38] = [
    Input(IGNBRK), Input(BRKINT), Input(IGNPAR), Input(PARMRK), Input(INPCK), Input(ISTRIP),
    Input(INLCR), Input(IGNCR), Input(ICRNL), Input(IXON), Input(IXOFF), Output(OPOST),
    OutputSpeed, InputSpeed,
    Choice(CSIZE, &[(CS5, 5), (CS6, 6), (CS7, 7), (CS8, 8)]),
    Choice(CSTOPB, &[(0, 1), (CSTOPB, 2)]),
    Control(CREAD), Control(PARENB), Control(PARODD), Control(HUPCL), Control(CLOCAL),
    Local(ISIG), Local(ICANON), Local(NOFLSH), Local(ECHO), Local(ECHOE), Local(ECHOK),
    Local(ECHONL), Character(VINTR), Character(VQUIT), Character(VERASE), Character(VKILL),
    Character(VEOF), Character(VEOL), Character(VMIN), Character(VTIME), Character(VSTART),
    Character(VSTOP),
];

#[rustfmt::skip]
const SPEEDS: [(speed_t, c_int); 31] = [
    (B0, 0), (B50, 50), (B75, 75), (B110, 110), (B134, 134), (B150, 150), (B200, 200), (B300, 300),
    (B600, 600), (B1200, 1200), (B1800, 1800), (B2400, 2400), (B4800, 4800), (B9600, 9600),
    (B19200, 19200), (B38400, 38400), (B57600, 57600), (B115200, 115200), (B230400, 230400),
    (B460800, 460800), (B500000, 500000), (B576000, 576000), (B921600, 921600),
    (B1000000, 1000000), (B1152000, 1152000), (B1500000, 1500000), (B2000000, 2000000),
    (B2500000, 2500000), (B3000000, 3000000), (B3500000, 3500000), (B4000000, 4000000),
];

impl Field {
    fn get(self, settings: &termios) -> c_int {
        let meaning = |choices: &[(tcflag_t, c_int)], bits| {
            choices.iter().find(|choice| choice.0 == bits).map_or(0, |choice| choice.1)
        };
        match self {
            Input(bit) => (settings.c_iflag & bit != 0).into(),
            Output(bit) => (settings.c_oflag & bit != 0).into(),
            Control(bit) => (settings.c_cflag & bit != 0).into(),
            Local(bit) => (settings.c_lflag & bit != 0).into(),
            Choice(mask, choices) => meaning(choices, settings.c_cflag & mask),
            InputSpeed => meaning(&SPEEDS, unsafe { cfgetispeed(settings) }),
            OutputSpeed => meaning(&SPEEDS, unsafe { cfgetospeed(settings) }),
            Character(index) => settings.c_cc[index].into(),
        }
    }

    /// `None` if the terminal has no such setting.
    fn set(self, settings: &mut termios, value: c_int) -> Option<()> {
        let bits = |choices: &[(tcflag_t, c_int)]| {
            choices.iter().find(|choice| choice.1 == value).map(|choice| choice.0)
        };
        let switch = |flags: &mut tcflag_t, bit: tcflag_t| {
            *flags = if value == 0 { *flags & !bit } else { *flags | bit };
        };
        match self {
            Input(bit) => switch(&mut settings.c_iflag, bit),
            Output(bit) => switch(&mut settings.c_oflag, bit),
            Control(bit) => switch(&mut settings.c_cflag, bit),
            Local(bit) => switch(&mut settings.c_lflag, bit),
            Choice(mask, choices) => settings.c_cflag = settings.c_cflag & !mask | bits(choices)?,
            InputSpeed => _ = unsafe { cfsetispeed(settings, bits(&SPEEDS)?) },
            OutputSpeed => _ = unsafe { cfsetospeed(settings, bits(&SPEEDS)?) },
            Character(index) => settings.c_cc[index] = value as cc_t,
        }
        Some(())
    }
}

fn settings_of(terminal: Value, caller: &str) -> Fallible<termios> {
    let mut settings = unsafe { zeroed() };
    call(caller, b"", || unsafe { tcgetattr(int(terminal), &mut settings) }).map(|_| settings)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_tcgetattr(terminal: Value) -> Value {
    primitive(|| {
        let settings = settings_of(terminal, "tcgetattr")?;
        Ok(allocate::tuple(&FIELDS.map(|field| number(field.get(&settings)))))
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_tcsetattr(terminal: Value, moment: Value, record: Value) -> Value {
    let moment = [TCSANOW, TCSADRAIN, TCSAFLUSH][moment.to_count()];
    let values: [c_int; FIELDS.len()] = core::array::from_fn(|index| int(record.field(index)));
    primitive(|| {
        let mut settings = settings_of(terminal, "tcsetattr")?;
        for (field, value) in FIELDS.into_iter().zip(values) {
            field.set(&mut settings, value).ok_or_else(|| error(EINVAL, "tcsetattr", b""))?;
        }
        call("tcsetattr", b"", || unsafe { tcsetattr(int(terminal), moment, &settings) }).map(unit)
    })
}
