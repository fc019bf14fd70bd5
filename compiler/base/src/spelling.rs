//! Suggestions for a misspelt name.

/// The hint `Did you mean a or b?`, if some candidates are close enough to `name`.
pub fn did_you_mean<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    did_you_mean_after("", name, candidates)
}

/// The same, with each candidate shown after `prefix`.
pub fn did_you_mean_after<S: AsRef<str>>(
    prefix: &str,
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<String> {
    let mut limit = match name.len() {
        0..=2 => 0,
        3..=4 => 1,
        5..=6 => 2,
        _ => 3,
    };
    let mut closest: Vec<String> = Vec::new();
    for candidate in candidates {
        let candidate = candidate.as_ref();
        if candidate == name || candidate.len().abs_diff(name.len()) > limit {
            continue;
        }
        let distance = strsim::osa_distance(name, candidate);
        if distance < limit {
            limit = distance;
            closest.clear();
        }
        if distance == limit {
            closest.push([prefix, candidate].concat());
        }
    }
    closest.sort();
    closest.dedup();
    closest.truncate(5);
    Some(match closest.split_last()? {
        (only, []) => format!("Did you mean {only}?"),
        (last, others) => format!("Did you mean {} or {last}?", others.join(", ")),
    })
}
