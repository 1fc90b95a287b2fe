//! Rewrites an expression so that its cost follows the size of the cluster, and not its square.
//!
//! An expression runs once for each selected object, and may search `cluster` each time. Three rewrites, of which none
//! changes the result: a part that is the same for every object is computed once; a loop that looks for an equal string
//! uses an index; and `filter` and `map` no longer copy their result for each item, as the `cel` crate does.

use std::sync::{Arc, LazyLock};

use cel::common::ast::operators::{ADD, CONDITIONAL, EQUALS, LOGICAL_AND, LOGICAL_OR, NOT_EQUALS};
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue};
use cel::objects::Opaque;
use cel::{Context, ExecutionError, FunctionContext, IdedExpr, ResolveResult, Value as Cel};
use rustc_hash::FxHashMap;

use crate::cluster::admission::cel_functions;
use crate::cluster::schema::take_turn;

/// No expression can spell these names.
const CANDIDATES: &str = "@candidates";
const COLLECT: &str = "@collect";

/// Kubernetes' functions, and those that a rewritten expression calls.
pub(super) static FUNCTIONS: LazyLock<Context<'static>> = LazyLock::new(|| {
    let mut functions = cel_functions();
    functions.add_function(CANDIDATES, candidates);
    functions.add_function(COLLECT, collect);
    functions
});

/// `scope` has the variables `constants`, and gets those that the result needs. `varying` is bound later.
pub(super) fn optimized(expression: &IdedExpr, scope: &mut Context, constants: &[&str], varying: &str) -> IdedExpr {
    let constants = constants.iter().map(|name| (*name).to_owned()).collect();
    let mut expression = expression.clone();
    Optimizer { scope, constants, varying: vec![varying.to_owned()] }.rewrite(&mut expression);
    expression
}

struct Optimizer<'a, 'b> {
    scope: &'a mut Context<'b>,
    /// The variables of `scope`.
    constants: Vec<String>,
    /// The variables that change from one evaluation of the current part to the next.
    varying: Vec<String>,
}

impl Optimizer<'_, '_> {
    fn rewrite(&mut self, part: &mut IdedExpr) {
        match &mut part.expr {
            Expr::Call(call) => {
                call.target.as_deref_mut().into_iter().chain(&mut call.args).for_each(|it| self.rewrite(it));
            }
            Expr::List(list) => list.elements.iter_mut().for_each(|item| self.rewrite(item)),
            Expr::Map(map) => {
                for entry in &mut map.entries {
                    if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                        self.rewrite(&mut entry.value);
                    }
                }
            }
            Expr::Comprehension(each) => {
                self.rewrite(&mut each.iter_range);
                self.varying.push(each.iter_var.clone());
                self.rewrite(&mut each.loop_step);
                self.varying.pop();
                if let Some(candidates) = self.indexed_range(each) {
                    each.iter_range = candidates;
                }
                if let Some(collected) = as_collect(each) {
                    *part = collected;
                }
            }
            _ => return,
        }
        if let Some(value) = self.constant_value(part) {
            *part = self.bind(value);
        }
    }

    /// `None` also where it fails: the error must arise only if that part is reached.
    fn constant_value(&self, part: &IdedExpr) -> Option<Cel> {
        if mentions(part, &self.varying) || !mentions(part, &self.constants) {
            return None;
        }
        self.scope.resolve(part).ok()
    }

    fn bind(&mut self, value: Cel) -> IdedExpr {
        let name = format!("constant {}", self.constants.len());
        self.scope.add_variable_from_value(&name, value);
        self.constants.push(name.clone());
        node(Expr::Ident(name))
    }

    /// A call that gives only those items of a constant list that can change the result of the loop.
    fn indexed_range(&mut self, each: &ComprehensionExpr) -> Option<IdedExpr> {
        let item = std::slice::from_ref(&each.iter_var);
        let others: Vec<_> = self.varying.iter().filter(|name| **name != each.iter_var).cloned().collect();
        let is_key = |(key, wanted): &(&IdedExpr, &IdedExpr)| {
            mentions(key, item) && !mentions(key, &others) && !mentions(wanted, item)
        };
        let comparisons =
            required_equalities(each).into_iter().flat_map(|[left, right]| [(left, right), (right, left)]);
        let (keys, wanted): (Vec<_>, Vec<_>) = comparisons.filter(is_key).unzip();
        if keys.is_empty() {
            return None;
        }
        let Cel::List(items) = self.constant_value(&each.iter_range)? else { return None };
        let index = Index::new(items, &each.iter_var, &keys, self.scope);
        let index = self.bind(Cel::Opaque(Arc::new(index)));
        Some(call(CANDIDATES, std::iter::once(index).chain(wanted.into_iter().cloned()).collect()))
    }
}

fn mentions(part: &IdedExpr, variables: &[String]) -> bool {
    let references = part.references();
    variables.iter().any(|name| references.has_variable(name))
}

/// The pairs of operands that must all be equal for an item to count: `a == b && ...`, or in `all`, `a != b || ...`.
fn required_equalities(each: &ComprehensionExpr) -> Vec<[&IdedExpr; 2]> {
    let (mut pending, joiner, comparison) = match operands(&each.loop_step) {
        Some((LOGICAL_OR, [_, test]) | (CONDITIONAL, [test, _, _])) => (vec![test], LOGICAL_AND, EQUALS),
        Some((LOGICAL_AND, [_, test])) => (vec![test], LOGICAL_OR, NOT_EQUALS),
        _ => return Vec::new(),
    };
    let mut pairs = Vec::new();
    while let Some(test) = pending.pop() {
        match operands(test) {
            Some((operator, [left, right])) if operator == joiner => pending.extend([left, right]),
            Some((operator, [left, right])) if operator == comparison => pairs.push([left, right]),
            _ => {}
        }
    }
    pairs
}

/// The items of a list, by the strings that some keys give for them.
#[derive(Debug, PartialEq, Eq)]
struct Index {
    items: Arc<Vec<Cel>>,
    /// A key that gives no string for an item is `None`, and rules nothing out.
    positions: FxHashMap<Vec<Option<Arc<String>>>, Vec<usize>>,
    /// Each combination of keys that gave strings for some item.
    known_keys: Vec<Vec<bool>>,
}

impl Opaque for Index {
    fn runtime_type_name(&self) -> &'static str {
        "index"
    }
}

impl Index {
    fn new(items: Arc<Vec<Cel>>, variable: &str, keys: &[&IdedExpr], scope: &Context) -> Self {
        let mut scope = scope.new_inner_scope();
        let mut positions: FxHashMap<Vec<_>, Vec<_>> = FxHashMap::default();
        for (position, item) in items.iter().enumerate() {
            scope.add_variable_from_value(variable, item);
            positions.entry(keys.iter().map(|key| string(key, &scope)).collect()).or_default().push(position);
        }
        let mut known_keys: Vec<Vec<_>> = positions.keys().map(|it| it.iter().map(Option::is_some).collect()).collect();
        known_keys.sort();
        known_keys.dedup();
        Self { items, positions, known_keys }
    }

    /// In their order, the items of which no key is another string than is wanted.
    fn find(&self, wanted: &[Arc<String>]) -> Vec<Cel> {
        let groups = self.known_keys.iter().filter_map(|known| {
            let key: Vec<_> = known.iter().zip(wanted).map(|(is_known, text)| is_known.then(|| text.clone())).collect();
            self.positions.get(&key)
        });
        let mut positions: Vec<_> = groups.flatten().copied().collect();
        positions.sort_unstable();
        positions.into_iter().map(|position| self.items[position].clone()).collect()
    }
}

fn string(part: &IdedExpr, scope: &Context) -> Option<Arc<String>> {
    if let Ok(Cel::String(text)) = scope.resolve(part) { Some(text) } else { None }
}

/// `@candidates(index, wanted...)`: the whole list, unless all that is wanted are strings.
fn candidates(call: &FunctionContext, index: Arc<dyn Opaque>) -> ResolveResult {
    let index: &Index = index.downcast_ref().ok_or(ExecutionError::NoSuchOverload)?;
    let wanted: Option<Vec<_>> = call.args.iter().skip(1).map(|part| string(part, call.ptx)).collect();
    Ok(wanted.map_or_else(|| Cel::List(Arc::clone(&index.items)), |wanted| index.find(&wanted).into()))
}

/// The call that stands for a `filter` or a `map`, whose step is `test ? result + [element] : result`.
fn as_collect(each: &ComprehensionExpr) -> Option<IdedExpr> {
    let (test, append) = match operands(&each.loop_step)? {
        (CONDITIONAL, [test, append, _]) => (test.clone(), append),
        _ => (node(Expr::Literal(LiteralValue::Boolean(true.into()))), &each.loop_step),
    };
    let (ADD, [_, IdedExpr { expr: Expr::List(added), .. }]) = operands(append)? else { return None };
    let variable = node(Expr::Literal(LiteralValue::String(each.iter_var.as_str().into())));
    Some(call(COLLECT, vec![each.iter_range.clone(), variable, test, added.elements.first()?.clone()]))
}

/// `@collect(range, variable, test, element)`.
fn collect(call: &FunctionContext, range: Cel, variable: Arc<String>) -> ResolveResult {
    let items = match range {
        Cel::List(items) => items,
        Cel::Map(map) => Arc::new(map.map.keys().map(Cel::from).collect()),
        _ => return Err(ExecutionError::NoSuchOverload),
    };
    let [_, _, test, element] = call.args else { return Err(ExecutionError::NoSuchOverload) };
    let mut scope = call.ptx.new_inner_scope();
    let mut collected = Vec::new();
    for item in items.iter().take_while(|_| take_turn()) {
        scope.add_variable_from_value(variable.as_str(), item);
        match scope.resolve(test)? {
            Cel::Bool(true) => collected.push(scope.resolve(element)?),
            Cel::Bool(false) => {}
            _ => return Err(ExecutionError::NoSuchOverload),
        }
    }
    Ok(collected.into())
}

fn operands(part: &IdedExpr) -> Option<(&str, &[IdedExpr])> {
    if let Expr::Call(call) = &part.expr { Some((&call.func_name, &call.args)) } else { None }
}

fn call(function: &str, args: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr { func_name: function.into(), target: None, args }))
}

const fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::cluster::schema::Program;

    /// The results as written and as rewritten, and the rewritten expression.
    fn both(text: &str) -> (ResolveResult, ResolveResult, IdedExpr) {
        let cluster = json!([
            {"kind": "A", "name": "x", "size": 1},
            {"kind": "B", "name": "x"},
            {"kind": "A", "name": 7},
            {"kind": "C"},
            {"kind": "A", "name": "y", "size": 2},
        ]);
        let mut scope = FUNCTIONS.new_inner_scope();
        scope.add_variable("cluster", cluster).unwrap();
        let written = Program::compile(text).unwrap().expression;
        let rewritten = optimized(&written, &mut scope, &["cluster"], "object");
        scope.add_variable("object", json!({"name": "y", "number": 7, "tags": {"a": 1}})).unwrap();
        (scope.resolve(&written), scope.resolve(&rewritten), rewritten)
    }

    #[test]
    fn an_index_changes_no_result_and_no_error() {
        for text in [
            "cluster.exists(o, o.kind == 'A' && o.name == object.name)",
            "cluster.exists(o, o.kind == 'B' && object.name == o.name)",
            "cluster.exists(o, o.name == object.name)",
            "cluster.exists(o, o.kind == 'A' && o.name == object.number)",
            "cluster.exists(o, has(object.gone) && o.name == object.gone)",
            "cluster.exists_one(o, has(o.name) && o.name == object.name)",
            "cluster.all(o, o.kind != 'A' || o.name != object.name || o.size == 1)",
            "cluster.filter(o, o.kind == 'A').exists(a, a.name == object.name)",
            "cluster.map(o, o.kind == 'A' && o.name != object.name, o.name)",
            "['x', object.name].map(name, cluster.filter(o, o.kind == 'A' && o.name == name))",
            "cluster.exists(object, object.kind == 'C') && object.name == 'y' || cluster.exists(o, o.kind == object.name)",
        ] {
            let (written, rewritten, expression) = both(text);
            assert_eq!(written, rewritten, "{text}");
            assert!(expression.references().has_function(CANDIDATES), "{text}");
        }
    }

    #[test]
    fn nor_do_the_other_rewrites() {
        for text in [
            "size(cluster) > size(object.name)",
            "object.name == 'y' || cluster[9].kind == 'A'",
            "object.name == 'x' || cluster[9].kind == 'A'",
            "cluster.all(o, o.kind == object.name)",
            "cluster.exists(o, o.kind == 'B' || o.kind == object.name)",
            "cluster.exists(o, size(cluster) == 5 && object.name == 'y')",
            "cluster.filter(o, size(cluster) == 5).map(o, object.name + o.kind)",
            "cluster.map(o, cluster[0].kind)",
            "cluster.filter(o, o.kind)",
            "object.tags.map(key, key + key)",
            "[[1]].all(cluster, cluster[0] == 1)",
        ] {
            let (written, rewritten, _) = both(text);
            assert_eq!(written, rewritten, "{text}");
        }
    }
}
