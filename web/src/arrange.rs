//! Puts a program's functions in an order that compresses well.
//!
//! gzip looks back only 32 KB, and wasm-bindgen sorts functions by size, which scatters the many that are
//! nearly the same. Side by side they make a download some 6% smaller, and they run as before.

use std::cmp::Reverse;
use std::convert::Infallible;

use anyhow::Result;
use rustc_hash::FxHashMap;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, FunctionBody, FunctionSectionReader, Parser, Payload, TypeRef,
};

/// Functions are alike if they have the same runs of this many bytes.
const RUN_LENGTH: usize = 8;
/// One run in this many is looked at, which finds the same likenesses sooner.
const SAMPLING: u64 = 4;
/// A run that more functions have says little, and would make the search quadratic.
const MAX_SHARERS: usize = 60;

/// The same program in another order. It must have no debug information, which would no longer fit.
pub fn arrange(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut imports = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    if matches!(import?.ty, TypeRef::Func(_) | TypeRef::FuncExact(_)) {
                        imports += 1;
                    }
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body),
            _ => {}
        }
    }
    let bytes: Vec<_> = bodies.iter().map(FunctionBody::as_bytes).collect();
    let mut module = Module::new();
    let mut renumbering = Renumbering::new(imports, order_by_likeness(&bytes));
    renumbering.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// After each body comes the one most like it, of those that are left.
fn order_by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<_> = bodies.iter().map(|body| sampled_runs(body)).collect();
    let mut sharers = FxHashMap::<u64, Vec<usize>>::default();
    for (body, runs) in runs.iter().enumerate() {
        for &run in runs {
            sharers.entry(run).or_default().push(body);
        }
    }
    sharers.retain(|_, sharers| sharers.len() <= MAX_SHARERS);

    let mut order = Vec::new();
    let mut is_placed = vec![false; bodies.len()];
    for start in 0..bodies.len() {
        let mut next = Some(start).filter(|&start| !is_placed[start]);
        while let Some(last) = next {
            order.push(last);
            is_placed[last] = true;
            let mut shared = FxHashMap::<usize, usize>::default();
            for &other in runs[last].iter().filter_map(|run| sharers.get(run)).flatten() {
                if !is_placed[other] {
                    *shared.entry(other).or_default() += 1;
                }
            }
            // A large body has something in common with everything, so its size counts against it.
            let likeness =
                |other: usize, count: usize| count * count * 1000 / (runs[other].len() + 20);
            let best = shared
                .into_iter()
                .max_by_key(|&(other, count)| (likeness(other, count), Reverse(other)));
            next = best.map(|(other, _)| other);
        }
    }
    order
}

/// Runs are picked by their contents, so that two bodies pick the same ones wherever those lie.
fn sampled_runs(body: &[u8]) -> Vec<u64> {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let runs =
        body.windows(RUN_LENGTH).flat_map(<[u8; RUN_LENGTH]>::try_from).map(u64::from_le_bytes);
    let mut runs: Vec<_> =
        runs.filter(|run| run.wrapping_mul(MIXER) < u64::MAX / SAMPLING).collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}

/// Copies a module with its own functions in a new order. The imported ones come first, and stay.
struct Renumbering {
    order: Vec<usize>,
    /// By the old index.
    new_indices: Vec<u32>,
}

type Reencoded<T> = Result<T, reencode::Error>;

impl Renumbering {
    fn new(imports: usize, order: Vec<usize>) -> Self {
        let mut new_indices: Vec<_> = (0..(imports + order.len()) as u32).collect();
        for (new, old) in order.iter().enumerate() {
            new_indices[imports + old] = (imports + new) as u32;
        }
        Self { order, new_indices }
    }
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Reencoded<()> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Reencoded<()> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for old in self.order.clone() {
            self.parse_function_body(code, bodies[old].clone())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use wasm_encoder::{
        ConstExpr, ElementSection, Elements, EntityType, ExportKind, ExportSection, Function,
        ImportSection, RefType, TableSection, TableType, TypeSection, ValType,
    };
    use wasmparser::{ElementItems, Operator};

    use super::*;

    const COUNT: u32 = 12;
    const FAMILIES: u32 = 3;

    /// After one import, function N starts with the constant N, has the body of its family, and calls the
    /// one before it. The odd ones take an argument. The last is exported, and 5 is in the table.
    fn program() -> Vec<u8> {
        let mut types = TypeSection::new();
        types.ty().function([], []);
        types.ty().function([ValType::I32], []);
        let mut imports = ImportSection::new();
        imports.import("page", "log", EntityType::Function(0));
        let mut functions = FunctionSection::new();
        let mut code = CodeSection::new();
        for number in 1..=COUNT {
            functions.function(number % 2);
            let mut function = Function::new([]);
            let mut body = function.instructions();
            body.i32_const(number as i32).drop();
            for step in 0..40 {
                body.f64_const(f64::from(number % FAMILIES * 100 + step).sqrt().into()).drop();
            }
            if (number - 1) % 2 == 1 {
                body.i32_const(0);
            }
            body.call(number - 1).end();
            code.function(&function);
        }
        let mut tables = TableSection::new();
        let element_type = RefType::FUNCREF;
        tables.table(TableType {
            element_type,
            minimum: 1,
            maximum: None,
            table64: false,
            shared: false,
        });
        let mut exports = ExportSection::new();
        exports.export("main", ExportKind::Func, COUNT);
        let mut elements = ElementSection::new();
        elements.active(None, &ConstExpr::i32_const(0), Elements::Functions(Cow::Borrowed(&[5])));

        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions).section(&tables);
        module.section(&exports).section(&elements).section(&code);
        module.finish()
    }

    struct Summary {
        /// By index, each function's constant and the index that it calls.
        functions: Vec<(u32, u32)>,
        exported: u32,
        in_table: u32,
    }

    fn read(wasm: &[u8]) -> Result<Summary> {
        let mut functions = vec![(0, 0)];
        let mut exported = 0;
        let mut in_table = 0;
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ExportSection(section) => {
                    exported = section.into_iter().next().unwrap()?.index
                }
                Payload::ElementSection(section) => {
                    if let ElementItems::Functions(items) =
                        section.into_iter().next().unwrap()?.items
                    {
                        in_table = items.into_iter().next().unwrap()?;
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let operators =
                        body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
                    let [Operator::I32Const { value }, .., Operator::Call { function_index }, _] =
                        operators[..]
                    else {
                        panic!("a body has changed");
                    };
                    functions.push((value as u32, function_index));
                }
                _ => {}
            }
        }
        Ok(Summary { functions, exported, in_table })
    }

    #[test]
    fn functions_that_are_alike_end_up_side_by_side() -> Result<()> {
        let Summary { functions, .. } = read(&arrange(&program())?)?;
        let mut families: Vec<_> =
            functions[1..].iter().map(|(number, _)| number % FAMILIES).collect();
        assert_eq!(families.len(), COUNT as usize);
        families.dedup();
        assert_eq!(families.len(), FAMILIES as usize, "{families:?}");
        Ok(())
    }

    #[test]
    fn calls_exports_and_tables_lead_to_the_same_functions() -> Result<()> {
        let arranged = arrange(&program())?;
        wasmparser::validate(&arranged)?;
        let Summary { functions, exported, in_table } = read(&arranged)?;
        let number_at = |index: u32| functions[index as usize].0;
        assert_eq!(number_at(exported), COUNT);
        assert_eq!(number_at(in_table), 5);
        for &(number, callee) in &functions[1..] {
            assert_eq!(number_at(callee), number - 1);
        }
        Ok(())
    }
}
