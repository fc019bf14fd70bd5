//! Which warnings and alerts are on, and which are errors: the languages of `-w` and `-alert`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Symbol, Warning};

const DEFAULT_WARNINGS: &str = "+a-4-7-9-27-29-30-32..42-44-45-48-50-60-66..70-74";
const DEFAULT_ALERTS: &str = "-unstable-unsynchronized_access";
/// The number that stands for the `deprecated` alert.
const DEPRECATED: u32 = 3;

/// Cheap to clone, so that an attribute's scope can save and restore it.
#[derive(Clone, Debug)]
pub struct WarningSettings {
    enabled: u128,
    fatal: u128,
    enabled_alerts: AlertSet,
    fatal_alerts: AlertSet,
}

/// Every alert or none, but for some exceptions.
#[derive(Clone, Debug, Default)]
struct AlertSet {
    all: bool,
    exceptions: Option<Arc<[Symbol]>>,
}

impl AlertSet {
    fn contains(&self, name: &str) -> bool {
        self.all != self.exceptions().any(|exception| exception == name)
    }

    fn exceptions(&self) -> impl Iterator<Item = Symbol> {
        self.exceptions.iter().flat_map(|names| names.iter().copied())
    }

    fn set(&mut self, name: &str, member: bool) {
        if name == "all" {
            *self = AlertSet { all: member, exceptions: None };
        } else if self.contains(name) != member {
            let others = self.exceptions().filter(|exception| *exception != name);
            self.exceptions =
                Some(others.chain((member != self.all).then(|| name.into())).collect());
        }
    }
}

impl Default for WarningSettings {
    fn default() -> WarningSettings {
        let mut settings = WarningSettings::silent();
        settings.enabled_alerts.all = true;
        settings.parse_warnings(DEFAULT_WARNINGS).expect("well formed");
        settings.parse_alerts(DEFAULT_ALERTS).expect("well formed");
        settings
    }
}

impl WarningSettings {
    /// With every warning and alert off.
    pub fn silent() -> WarningSettings {
        let none = AlertSet::default();
        WarningSettings { enabled: 0, fatal: 0, enabled_alerts: none.clone(), fatal_alerts: none }
    }

    pub fn is_enabled(&self, warning: Warning) -> bool {
        self.enabled >> warning.number() & 1 == 1
    }

    pub fn is_fatal(&self, warning: Warning) -> bool {
        self.fatal >> warning.number() & 1 == 1
    }

    pub fn alert_is_enabled(&self, name: &str) -> bool {
        self.enabled_alerts.contains(name)
    }

    pub fn alert_is_fatal(&self, name: &str) -> bool {
        self.fatal_alerts.contains(name)
    }

    /// Applies the argument of `-w` or `[@warning]`.
    pub fn parse_warnings(&mut self, list: &str) -> Result<(), String> {
        self.apply_list(list, false)
    }

    /// Applies the argument of `-warn-error` or `[@warnerror]`.
    pub fn parse_warn_error(&mut self, list: &str) -> Result<(), String> {
        self.apply_list(list, true)
    }

    /// Applies the argument of `-alert` or `[@alert]`.
    pub fn parse_alerts(&mut self, list: &str) -> Result<(), String> {
        let malformed = || format!("{list:?} is not a list of alerts, such as \"+all-deprecated\"");
        let mut rest = list;
        while !rest.is_empty() {
            let mut signs = ["++", "--", "+", "-", "@"].into_iter();
            let sign = signs.find(|sign| rest.starts_with(sign)).ok_or_else(malformed)?;
            rest = &rest[sign.len()..];
            let name = take_while(&mut rest, |c| c.is_ascii_alphanumeric() || "_'".contains(c));
            if name.is_empty() {
                return Err(malformed());
            }
            if sign.len() == 1 {
                self.enabled_alerts.set(name, sign != "-");
            }
            if sign.len() == 2 || sign == "@" {
                self.fatal_alerts.set(name, sign != "--");
            }
        }
        Ok(())
    }

    fn apply_list(&mut self, list: &str, for_errors: bool) -> Result<(), String> {
        let changes = parse_list(list).ok_or_else(|| {
            format!("{list:?} is not a list of warnings, such as \"+a-4-32..39\"")
        })?;
        for (sign, numbers) in changes {
            let on = sign != '-';
            let has_deprecated = numbers >> DEPRECATED & 1 == 1;
            let change = |set: &mut u128, alerts: &mut AlertSet| {
                *set = if on { *set | numbers } else { *set & !numbers };
                if has_deprecated {
                    alerts.set("deprecated", on);
                }
            };
            if sign == '@' || !for_errors {
                change(&mut self.enabled, &mut self.enabled_alerts);
            }
            if sign == '@' || for_errors {
                change(&mut self.fatal, &mut self.fatal_alerts);
            }
        }
        Ok(())
    }
}

/// The signs of a list, each with the set of numbers that it applies to.
fn parse_list(list: &str) -> Option<Vec<(char, u128)>> {
    let signs = ['+', '-', '@'];
    let sign_of = |text: &str| text.chars().next().filter(|first| signs.contains(first));
    if let Some(warning) = Warning::named(list.strip_prefix(signs).unwrap_or(list)) {
        return Some(vec![(sign_of(list).unwrap_or('+'), 1 << warning.number())]);
    }
    let mut changes = Vec::new();
    let mut rest = list;
    while !rest.is_empty() {
        let sign = sign_of(rest);
        rest = &rest[sign.map_or(0, char::len_utf8)..];
        let first = rest.chars().next()?;
        if first.is_ascii_alphabetic() {
            rest = &rest[1..];
            let sign_by_case = if first.is_ascii_uppercase() { '+' } else { '-' };
            changes.push((sign.unwrap_or(sign_by_case), letter_set(first.to_ascii_lowercase())));
        } else {
            changes.push((sign?, number_set(take_range(&mut rest)?)));
        }
    }
    Some(changes)
}

fn take_range(rest: &mut &str) -> Option<RangeInclusive<u32>> {
    let take_number = |rest: &mut &str| take_while(rest, |c| c.is_ascii_digit()).parse().ok();
    let first: u32 = take_number(rest)?;
    let Some(after) = rest.strip_prefix("..") else { return Some(first..=first) };
    *rest = after;
    take_number(rest).filter(|&last| first <= last).map(|last| first..=last)
}

fn take_while<'a>(rest: &mut &'a str, belongs: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

fn number_set(numbers: RangeInclusive<u32>) -> u128 {
    numbers.take_while(|&number| number < u128::BITS).fold(0, |set, number| set | 1 << number)
}

fn letter_set(letter: char) -> u128 {
    match letter {
        'a' => u128::MAX,
        'c' => number_set(1..=2),
        'd' => 1 << 3,
        'e' => 1 << 4,
        'f' => 1 << 5,
        'k' => number_set(32..=39),
        'l' => 1 << 6,
        'm' => 1 << 7,
        'p' => 1 << 8,
        'r' => 1 << 9,
        's' => 1 << 10,
        'u' => number_set(11..=12),
        'v' => 1 << 13,
        'x' => number_set(14..=24) | 1 << 30,
        'y' => 1 << 26,
        'z' => 1 << 27,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_apply_from_left_to_right() {
        let mut settings = WarningSettings::default();
        settings.parse_warnings("-a@8+32..34-33").unwrap();
        settings.parse_warnings("+unused-var").unwrap();
        let enabled = Warning::ALL.iter().filter(|&&warning| settings.is_enabled(warning));
        assert_eq!(enabled.map(|warning| warning.number()).collect::<Vec<_>>(), [8, 26, 32, 34]);
        assert!(settings.is_fatal(Warning::PartialMatch));
        assert!(!settings.alert_is_enabled("deprecated"));
        assert!(settings.parse_warnings("8").is_err());
    }

    #[test]
    fn alerts_are_switched_by_name() {
        let mut settings = WarningSettings::default();
        settings.parse_alerts("-all@unsafe").unwrap();
        assert!(settings.alert_is_enabled("unsafe") && settings.alert_is_fatal("unsafe"));
        assert!(!settings.alert_is_enabled("other") && !settings.alert_is_fatal("other"));
    }
}
