//! Seeded mutation fuzzing of real files. `MUTATION_SCALE=100` multiplies the number of walks by 100.

#![allow(dead_code, reason = "each test binary uses its own part of this")]

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use serde_json::{Value, json};

/// Accepted mutations accumulate within a walk, to find bugs that need several.
const MUTATIONS_PER_WALK: u64 = 10;

/// An input that can be fuzzed.
pub trait Mutate: Clone {
    /// Applies one random mutation, and returns its description.
    fn mutate(&mut self, rng: &mut Rng) -> String;
}

/// Runs `walk_count` random walks of mutations from `originals`. `try_input` parses an input, exercises it if
/// it is valid, and returns whether it was.
///
/// # Panics
/// Panics if `try_input` does, or if it accepts all of the inputs or fewer than a tenth.
pub fn assert_mutations_do_not_panic<T: Mutate>(
    originals: &[T],
    walk_count: u64,
    try_input: impl Fn(&T) -> bool,
) {
    let scale = std::env::var("MUTATION_SCALE")
        .map_or(1, |text| text.parse().expect("`MUTATION_SCALE` is an integer"));
    let walk_count = walk_count * scale;
    let mut accepted_count = 0;
    let mut panics = Vec::new();
    for seed in 0..walk_count {
        let rng = &mut Rng::with_seed(seed);
        let mut accepted_mutations = Vec::new();
        let mut current = originals[seed as usize % originals.len()].clone();
        for _ in 0..MUTATIONS_PER_WALK {
            let mut mutated = current.clone();
            let mutation = mutated.mutate(rng);
            // After a hang or an abort, this is the only trace.
            println!("seed {seed}: {mutation}");
            match catch_unwind(AssertUnwindSafe(|| try_input(&mutated))) {
                Ok(true) => {
                    accepted_mutations.push(mutation);
                    current = mutated;
                    accepted_count += 1;
                }
                Ok(false) => {}
                Err(_) => panics.push(format!("seed {seed}: {mutation}, after {accepted_mutations:?}")),
            }
        }
    }
    let total_count = walk_count * MUTATIONS_PER_WALK;
    println!("{accepted_count} of {total_count} mutations were accepted");
    assert!(panics.is_empty(), "these mutations panic:\n{}", panics.join("\n"));
    assert!(
        (total_count / 10..total_count).contains(&accepted_count),
        "accepting {accepted_count} of {total_count} mutations doesn't cover both outcomes"
    );
}

fn choose_element<'a, T>(rng: &mut Rng, elements: &'a [T]) -> &'a T {
    &elements[rng.usize(..elements.len())]
}

/// Lines of whitespace-separated tokens, as in the art and sound files.
impl Mutate for String {
    fn mutate(&mut self, rng: &mut Rng) -> String {
        const EDGE_CASE_TOKENS: &str =
            "0 -1 1 2 0.5 0.005 8 12 40 127 160 256 -256 1e30 4294967296 nan end air - . # /: 5''\\ 집";
        let mut lines: Vec<_> = self.lines().map(str::to_owned).collect();
        let line_index = rng.usize(..lines.len());
        let other_line = choose_element(rng, &lines).clone();
        let mut tokens: Vec<_> = lines[line_index].split_whitespace().collect();
        let file_tokens: Vec<_> = self.split_whitespace().collect();
        let edge_case_tokens: Vec<_> = EDGE_CASE_TOKENS.split(' ').collect();
        let token_index = rng.usize(..tokens.len().max(1));
        let replacement = match rng.u8(..12) {
            0 => String::new(),
            1 => format!("{0}\n{0}", lines[line_index]),
            2 => format!("{other_line}\n{}", lines[line_index]),
            operation => {
                let new_token = match operation {
                    3 => "",
                    4 | 5 if !file_tokens.is_empty() => *choose_element(rng, &file_tokens),
                    _ => *choose_element(rng, &edge_case_tokens),
                };
                tokens.splice(token_index..tokens.len().min(token_index + 1), [new_token]);
                tokens.join(" ")
            }
        };
        let description = format!("line {} `{}` -> {replacement:?}", line_index + 1, lines[line_index]);
        lines[line_index] = replacement;
        *self = lines.join("\n") + "\n";
        description
    }
}

/// A set of files, of which each mutation changes one.
impl Mutate for Vec<String> {
    fn mutate(&mut self, rng: &mut Rng) -> String {
        let file_index = rng.usize(..self.len());
        format!("file {file_index}, {}", self[file_index].mutate(rng))
    }
}

/// Returns the JSON pointer of every descendant of `root`, grouped by the pointer without its digits. Sampling
/// a group first keeps long arrays from outweighing rare fields.
pub fn group_json_pointers(root: &Value) -> BTreeMap<String, Vec<String>> {
    let escape_key = |key: &str| key.replace('~', "~0").replace('/', "~1");
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let mut stack = vec![(String::new(), root)];
    while let Some((pointer, value)) = stack.pop() {
        match value {
            Value::Array(elements) => {
                stack.extend(
                    (0..).zip(elements).map(|(index, element)| (format!("{pointer}/{index}"), element)),
                );
            }
            Value::Object(fields) => {
                stack.extend(
                    fields.iter().map(|(key, field)| (format!("{pointer}/{}", escape_key(key)), field)),
                );
            }
            _ => {}
        }
        if !pointer.is_empty() {
            groups.entry(pointer.replace(char::is_numeric, "")).or_default().push(pointer);
        }
    }
    groups
}

impl Mutate for Value {
    fn mutate(&mut self, rng: &mut Rng) -> String {
        let groups: Vec<_> = group_json_pointers(self).into_values().collect();
        let group = choose_element(rng, &groups);
        let pointer = choose_element(rng, group);
        let operation = rng.u8(..10);
        let (parent_pointer, key) = pointer.rsplit_once('/').unwrap();
        match (operation, self.pointer_mut(parent_pointer).unwrap()) {
            (0, Value::Array(elements)) => _ = elements.remove(key.parse().unwrap()),
            (0, Value::Object(fields)) => _ = fields.shift_remove(key),
            (1, Value::Array(elements)) => elements.push(elements[key.parse::<usize>().unwrap()].clone()),
            _ => {
                let old_value = self.pointer(pointer).unwrap();
                let all_values = groups.iter().flatten().filter_map(|pointer| self.pointer(pointer));
                let new_value = match operation {
                    2 | 3 if group.len() > 1 => {
                        self.pointer(choose_element::<String>(rng, group)).unwrap().clone()
                    }
                    4 => choose_element(rng, json!([null, "", [], {}, 0]).as_array().unwrap()).clone(),
                    _ => generate_replacement(old_value, all_values, rng),
                };
                let description = format!("{pointer} = {:.100}", new_value.to_string());
                *self.pointer_mut(pointer).unwrap() = new_value;
                return description;
            }
        }
        format!("{pointer} is {}", ["removed", "duplicated"][usize::from(operation)])
    }
}

/// Returns a replacement that usually has the type of `old_value`, so that it passes deserialization and reaches
/// validation. A string is drawn from `all_values`.
fn generate_replacement<'a>(
    old_value: &Value,
    all_values: impl Iterator<Item = &'a Value>,
    rng: &mut Rng,
) -> Value {
    #[rustfmt::skip]
    let boundary_values =
        json!([0, 0, 1, -1, 0.05, 4, 16, 100, 1000, 3600, 32767, 1_000_000_000, u32::MAX, i64::MAX, u64::MAX]);
    match old_value {
        Value::Bool(flag) => (!flag).into(),
        Value::Number(number) => match number.as_i64().filter(|_| rng.u8(..4) == 0) {
            Some(number) => number.saturating_add(rng.i64(-3..=3)).into(),
            None => choose_element(rng, boundary_values.as_array().unwrap()).clone(),
        },
        Value::String(_) => {
            let strings: Vec<_> = all_values.filter(|value| value.is_string()).collect();
            (*choose_element(rng, &strings)).clone()
        }
        Value::Array(_) => json!([]),
        Value::Object(_) => Value::Null,
        Value::Null => choose_element(rng, boundary_values.as_array().unwrap()).clone(),
    }
}
