//! Runs of integers.

use crate::gotemplate::{Context, Functions, Int, Rest};
use crate::sprig::support::{Result, allocate};
use crate::value::{CollectionType, List, Value};

pub fn register(functions: &mut Functions) {
    functions
        .add("until", |context: &mut Context, Int(stop): Int| {
            until_step(context, Int(0), Int(stop), Int(stop.signum()))
        })
        .add("untilStep", until_step)
        .add("seq", sequence);
}

/// From `start` up to but not including `stop`; nothing if `step` leads elsewhere.
fn stepping(start: i64, stop: i64, step: i64) -> impl ExactSizeIterator<Item = i64> {
    let arrives = step != 0 && (step > 0) == (stop > start);
    let count = if arrives { stop.abs_diff(start).div_ceil(step.unsigned_abs()) } else { 0 };
    (0..usize::try_from(count).unwrap_or(usize::MAX))
        .map(move |index| start.wrapping_add(step.wrapping_mul(index as i64)))
}

fn until_step(context: &mut Context, Int(start): Int, Int(stop): Int, Int(step): Int) -> Result<List> {
    let numbers = stepping(start, stop, step);
    let mut items = allocate(context, numbers.len())?;
    context.charge_steps(numbers.len())?;
    items.extend(numbers.map(Value::Int));
    Ok(List::typed(CollectionType::INTS, items))
}

/// As the shell's `seq [FIRST [STEP]] LAST`, on one line.
fn sequence(context: &mut Context, arguments: Rest<Int>) -> Result<Vec<u8>> {
    let (first, step, last) = match *arguments.collect::<Vec<_>>() {
        [Int(last)] => (1, None, last),
        [Int(first), Int(last)] => (first, None, last),
        [Int(first), Int(step), Int(last)] => (first, Some(step), last),
        _ => return Ok(Vec::new()),
    };
    let direction = if last < first { -1 } else { 1 };
    let numbers = stepping(first, last.wrapping_add(direction), step.unwrap_or(direction));
    context.charge_steps(numbers.len())?;
    let mut out = Vec::new();
    let mut buffer = itoa::Buffer::new();
    for number in numbers {
        let digits = buffer.format(number);
        context.charge_bytes(digits.len() + 1)?;
        out.extend(digits.bytes().chain([b' ']));
    }
    out.pop();
    Ok(out)
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn stops_where_go_does() {
        assert_answers(&[
            ("list (untilStep 5 0 -2) (untilStep 0 5 -1) (untilStep 0 5 0) (until -2)", "[[5 3 1] [] [] [0 -1]]"),
            (
                "list (seq 0) (seq 2 -2) (seq 0 3 10) (seq 5 1 0) (seq 1 2 3 4) | toJson",
                r#"["1 0","2 1 0 -1 -2","0 3 6 9","",""]"#,
            ),
        ]);
    }
}
