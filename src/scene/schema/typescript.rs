//! The TypeScript types. Each object type has a `Def`, which a caller writes, and `Fields`, which a world gives back.
//! The numbers of those are of the type `N`, which in a saved scene admits formulas.

use super::{Form, Row, Table, type_name};
use crate::scene::{Presence, Value};

/// The optional fields to which a world always gives a value.
const FILLED_IN: [&str; 9] = ["id", "restLength", "anchorA", "anchorB", "length", "pivot", "axis", "angle", "offset"];

/// Whether a formula can stand for anything in it.
fn has_numbers(of: &Form) -> bool {
    match of {
        Form::Number | Form::Numbers(..) | Form::Matrix | Form::Shape => true,
        Form::Optional(inner) | Form::List(inner) | Form::Table(inner) => has_numbers(inner),
        Form::Record(_, _, rows) => rows.iter().any(|row| has_numbers(&row.form)),
        _ => false,
    }
}

fn form(of: &Form, suffix: &str) -> String {
    let given = suffix == "Def";
    let generic = if !given && has_numbers(of) { "<N>" } else { "" };
    match of {
        Form::Number => if given { "number | Formula" } else { "N" }.into(),
        Form::Integer => "number".into(),
        Form::Boolean => "boolean".into(),
        Form::Text => "string".into(),
        Form::Numbers(3) => if given { "Quantities | Formula" } else { "VectorOf<N>" }.into(),
        Form::Numbers(count) => {
            if given {
                "Quantities".into()
            } else {
                format!("[{}]", vec!["N"; *count].join(", "))
            }
        }
        Form::Matrix => if given { "readonly (Quantities | Formula)[]" } else { "MatrixOf<N>" }.into(),
        Form::Packed if given => "ArrayLike<number> | readonly ArrayLike<number>[]".into(),
        Form::Packed => "number[] | number[][]".into(),
        Form::Ref => if given { "Ref" } else { "number" }.into(),
        Form::Json => if given { "unknown" } else { "Json" }.into(),
        Form::Formula => format!("number | Formula | {}", if given { "Quantities" } else { "(number | Formula)[]" }),
        Form::Shape => format!("Shape{suffix}{generic}"),
        Form::Optional(inner) if given && !matches!(**inner, Form::Json) => format!("{} | null", form(inner, suffix)),
        Form::Optional(inner) => form(inner, suffix),
        Form::List(inner) if given && matches!(**inner, Form::Numbers(3)) => {
            format!("readonly ({})[] | FlatNumbers", form(inner, suffix))
        }
        Form::List(inner) => {
            let item = match &**inner {
                Form::Optional(number) => format!("({} | null)", form(number, suffix)),
                _ => form(inner, suffix),
            };
            format!("{}{item}[]", if given { "readonly " } else { "" })
        }
        Form::Table(inner) => format!("Record<string, {}>", form(inner, suffix)),
        Form::Words(name, _) => (*name).into(),
        Form::Record(name, ..) => type_name(name) + suffix + generic,
    }
}

fn member(table: &Table, Row { field, form: of, default }: &Row, suffix: &str) -> String {
    // An action keeps a name as a name.
    let keeps_names = table.name == "Action" && matches!(of, Form::Optional(inner) if matches!(**inner, Form::Ref));
    let (key, kind) = (field.key, if keeps_names && suffix == "Fields" { "Ref".into() } else { form(of, suffix) });
    let kind = match (&table.name[..], key, suffix) {
        ("Action", "fields", "Def") => "Changes | null".into(),
        ("Action", "add", "Def") => "Things | null".into(),
        ("Action", "fields", _) => "Changes".into(),
        ("Action", "add", _) => "Things".into(),
        _ => kind,
    };
    if suffix == "Fields" {
        let is_filled_in =
            FILLED_IN.contains(&key) && !matches!((&table.name[..], key), ("Stop", _) | ("WeldJoint", "pivot"));
        let open = field.presence == Presence::Extra || (matches!(of, Form::Optional(_)) && !is_filled_in);
        return format!("  {key}{}: {kind};\n", if open { "?" } else { "" });
    }
    let required = field.presence == Presence::Required;
    let plain = required || matches!(default, Value::Null | Value::Object(_));
    let default = if plain { String::new() } else { format!(" Default `{default}`.") };
    // A key that is `undefined` is as good as left out, which `exactOptionalPropertyTypes` needs to be told.
    let kind = if required { format!(": {kind}") } else { format!("?: {kind} | undefined") };
    format!("  /**{}{default} */\n  {key}{kind};\n", field.doc)
}

impl Table {
    fn has_numbers(&self) -> bool {
        self.rows.iter().any(|row| has_numbers(&row.form))
    }
}

/// The name and the words of the enum that a field holds, alone or in a list.
fn words_in(of: &Form) -> Option<(&str, &[&str])> {
    match of {
        Form::Words(name, words) => Some((name, words)),
        Form::Optional(inner) | Form::List(inner) => words_in(inner),
        _ => None,
    }
}

pub fn types() -> String {
    let mut text = String::from("// Written by src/scene/schema from the Rust types. Do not edit.\n");
    let tables = Table::all();
    for (name, words) in tables.iter().flat_map(|table| &table.rows).filter_map(|row| words_in(&row.form)) {
        let declaration = format!("\nexport type {name} = \"{}\";\n", words.join("\" | \""));
        if !text.contains(&declaration) {
            text += &declaration;
        }
    }
    for suffix in ["Def", "Fields"] {
        for (name, members) in [("Shape", Table::shapes()), ("Joint", Table::joints())] {
            let [used, declared] = if suffix == "Def" { [""; 2] } else { ["<N>", "<N = number>"] };
            let each = |table: &Table| format!("{}{suffix}{}", table.name, if table.has_numbers() { used } else { "" });
            let members: Vec<_> = members.iter().map(each).collect();
            text += &format!("\nexport type {name}{suffix}{declared} = {};\n", members.join(" | "));
        }
        for table in &tables {
            let generic = if suffix == "Fields" && table.has_numbers() { "<N = number>" } else { "" };
            text += &format!("\n/** {} */\nexport interface {}{suffix}{generic} {{\n", table.about, table.name);
            text.extend(table.tag.map(|tag| format!("  type: \"{tag}\";\n")));
            text.extend(table.rows.iter().map(|row| member(table, row, suffix)));
            text += "}\n";
        }
    }
    text
}
