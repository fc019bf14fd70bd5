//! Clocks, calendars, timers and sleep.

use core::mem::zeroed;
use core::ptr;

use libc::*;
use mlc_abi::value::tag;

use super::files::on_path;
use super::{call, error, int, number, primitive, run_signal_handlers, unit};
use crate::allocate::{self, float};
use crate::value::Value;
use crate::{os, world};

unsafe extern "C" {
    fn tzset();
}

pub fn duration(seconds: f64) -> timespec {
    let whole = seconds as i64;
    timespec { tv_sec: whole, tv_nsec: (((seconds - whole as f64) * 1e9) as i64).min(999_999_999) }
}

/// Rounds up, so that a short time does not become none.
pub fn coarse_duration(seconds: f64) -> timeval {
    let timespec { tv_sec, tv_nsec } = duration(seconds);
    let microseconds = (tv_nsec + 999) / 1000;
    timeval { tv_sec: tv_sec + microseconds / 1_000_000, tv_usec: microseconds % 1_000_000 }
}

pub fn seconds(time: timeval) -> f64 {
    time.tv_sec as f64 + time.tv_usec as f64 / 1e6
}

fn float_record(times: &[timeval]) -> Value {
    let record = allocate::block(times.len(), tag::DOUBLE_ARRAY);
    record.floats().iter_mut().zip(times).for_each(|(field, &time)| *field = seconds(time));
    record
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_gettimeofday_unboxed(_: Value) -> f64 {
    let mut now = unsafe { zeroed() };
    unsafe { gettimeofday(&mut now, ptr::null_mut()) };
    seconds(now)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_gettimeofday(nothing: Value) -> Value {
    float(caml_unix_gettimeofday_unboxed(nothing))
}

fn calendar_record(date: &tm) -> Value {
    let &tm { tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, .. } = date;
    let is_summer = (date.tm_isdst > 0).into();
    let fields = [tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, is_summer];
    allocate::tuple(&fields.map(number))
}

fn calendar(
    name: &str,
    time: Value,
    split: unsafe extern "C" fn(*const time_t, *mut tm) -> *mut tm,
) -> Value {
    let (time, mut date) = (time.to_float(), unsafe { zeroed() });
    if time.is_nan() || unsafe { split(&(time as time_t), &mut date) }.is_null() {
        error(EINVAL, name, b"").raise();
    }
    calendar_record(&date)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_gmtime(time: Value) -> Value {
    calendar("gmtime", time, gmtime_r)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_localtime(time: Value) -> Value {
    unsafe { tzset() };
    calendar("localtime", time, localtime_r)
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_mktime(record: Value) -> Value {
    let mut date: tm = unsafe { zeroed() };
    [date.tm_sec, date.tm_min, date.tm_hour, date.tm_mday, date.tm_mon, date.tm_year] =
        core::array::from_fn(|index| int(record.field(index)));
    (date.tm_isdst, date.tm_wday) = (-1, -1);
    let time = unsafe { mktime(&mut date) };
    // The second before 1970 is also -1, but has a day of the week.
    if date.tm_wday == -1 {
        error(ERANGE, "mktime", b"").raise();
    }
    allocate::tuple(&[float(time as f64), calendar_record(&date)])
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_alarm(delay: Value) -> Value {
    number(unsafe { alarm(int(delay) as c_uint) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_sleep(delay: Value) -> Value {
    // A deadline that has passed is no error.
    let mut left = duration(delay.to_float().max(0.0));
    let left = &raw mut left;
    primitive(|| {
        loop {
            run_signal_handlers()?;
            match (world::blocking(|| unsafe { nanosleep(left, left) }), os::errno()) {
                (0, _) => return Ok(Value::UNIT),
                (_, EINTR) => {}
                (_, code) => return Err(error(code, "sleep", b"")),
            }
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_times(_: Value) -> Value {
    let [own, children] = [RUSAGE_SELF, RUSAGE_CHILDREN].map(|whose| unsafe {
        let mut usage: rusage = zeroed();
        getrusage(whose, &mut usage);
        usage
    });
    float_record(&[own.ru_utime, own.ru_stime, children.ru_utime, children.ru_stime])
}

/// Two zeros mean now.
#[unsafe(no_mangle)]
extern "C" fn caml_unix_utimes(path: Value, accessed: Value, modified: Value) -> Value {
    let given = [accessed.to_float(), modified.to_float()];
    let times = given.map(duration).map(|time| timeval {
        tv_sec: time.tv_sec - i64::from(time.tv_nsec < 0),
        tv_usec: time.tv_nsec.rem_euclid(1_000_000_000) / 1000,
    });
    let times = if given == [0.0; 2] { ptr::null() } else { times.as_ptr() };
    primitive(|| on_path("utimes", path, |path| unsafe { utimes(path, times) }).map(unit))
}

fn timer(name: &str, which: Value, query: impl FnOnce(c_int, *mut itimerval) -> c_int) -> Value {
    let which = [ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF][which.to_count()];
    let mut old: itimerval = unsafe { zeroed() };
    primitive(|| {
        call(name, b"", || query(which, &mut old))?;
        Ok(float_record(&[old.it_interval, old.it_value]))
    })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_getitimer(which: Value) -> Value {
    timer("getitimer", which, |which, old| unsafe { getitimer(which, old) })
}

#[unsafe(no_mangle)]
extern "C" fn caml_unix_setitimer(which: Value, setting: Value) -> Value {
    let [it_interval, it_value] = [0, 1].map(|index| coarse_duration(setting.floats()[index]));
    let new = itimerval { it_interval, it_value };
    timer("setitimer", which, |which, old| unsafe { setitimer(which, &new, old) })
}
