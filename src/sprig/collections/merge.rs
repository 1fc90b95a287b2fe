//! Deep merges, as mergo does them: in place, and sharing the maps that are taken over whole.

use crate::gotemplate::{Context, Functions, Rest};
use crate::limits::Limit;
use crate::sprig::defaults::is_empty;
use crate::sprig::support::Result;
use crate::value::{CollectionType, Element, Map, Str, Value};

pub fn register(functions: &mut Functions) {
    for (name, winner) in [
        ("merge", Winner::Target),
        ("mustMerge", Winner::Target),
        ("mergeOverwrite", Winner::Source),
        ("mustMergeOverwrite", Winner::Source),
    ] {
        functions.add(name, move |context: &mut Context, target: &Map, sources: Rest<&Map>| {
            merge_all(context, target, sources, winner)
        });
    }
}

/// Whose entry stays when both have one. An empty entry of the target, even `false` or 0, never does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Winner {
    Target,
    Source,
}

fn merge_all(context: &mut Context, target: &Map, sources: Rest<&Map>, winner: Winner) -> Result<Map> {
    let needs_map = target.is_nil() && sources.clone().any(|source| !source.is_nil());
    let target = if needs_map { Map::default() } else { target.clone() };
    for source in sources {
        merge(context, &target, source, winner, 1)?;
    }
    Ok(context.convert(&target, CollectionType::MAP))
}

fn merge(context: &mut Context, target: &Map, source: &Map, winner: Winner, depth: usize) -> Result<()> {
    context.limits().check(Limit::Depth, depth)?;
    let source = context.current(source);
    context.charge_steps(source.len())?;
    for (key, new) in source.entries() {
        let is_taken = match (context.get(target, key).cloned(), new) {
            (_, Value::Nil) => winner == Winner::Source,
            (Some(Value::Map(old)), Value::Map(new)) if !old.is_nil() => {
                merge(context, &old, new, winner, depth + 1)?;
                context.len(&old) == 0
            }
            (old, _) => winner == Winner::Source || old.is_none_or(|old| is_empty(context, &old)),
        };
        if is_taken {
            assign(context, target, &source, key, new)?;
        }
    }
    Ok(())
}

/// A `map[string]string`, as `split` makes, takes entries only from another.
fn assign(context: &mut Context, target: &Map, source: &Map, key: &Str, value: &Value) -> Result<()> {
    if target.collection_type().element == Element::String && source.collection_type().element != Element::String {
        return Err("reflect.Value.SetMapIndex: value of type interface {} is not assignable to type string".into());
    }
    context.set(target, key.clone(), value.clone());
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::sprig::testing::assert_answers;

    #[test]
    fn replaces_empty_entries_and_shares_maps() {
        assert_answers(&[
            (
                r#"merge (dict "a" false "b" 0 "c" nil "d" "x") (dict "a" 1 "b" 2 "c" 3 "d" 4 "e" nil)"#,
                "map[a:1 b:2 c:3 d:x]",
            ),
            (r#"mergeOverwrite (dict "a" 1 "b" (dict "x" 1)) (dict "a" nil "b" dict)"#, "map[a:<nil> b:map[x:1]]"),
            (r#"$s := dict "m" dict }}{{ $_ := merge dict $s (dict "m" (dict "x" 1)) }}{{ $s"#, "map[m:map[x:1]]"),
            (r#"merge nil (dict "a" 1)"#, "map[a:1]"),
        ]);
    }
}
