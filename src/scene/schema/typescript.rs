//! The TypeScript types. Each object type has a `Def`, which a caller writes, and `Fields`, which a world gives back.

use super::{Form, Row, Table, type_name};
use crate::scene::{Presence, Value};

/// The optional fields to which a world always gives a value.
const FILLED_IN: [&str; 9] = ["id", "restLength", "anchorA", "anchorB", "length", "pivot", "axis", "angle", "offset"];

fn form(of: &Form, suffix: &str) -> String {
    let given = suffix == "Def";
    match of {
        Form::Number | Form::Integer => "number".into(),
        Form::Boolean => "boolean".into(),
        Form::Text => "string".into(),
        Form::Numbers(_, name) => if given { "Numbers" } else { name }.into(),
        Form::Matrix => if given { "readonly Numbers[]" } else { "Matrix" }.into(),
        Form::Ref => if given { "Ref" } else { "number" }.into(),
        Form::Json => if given { "unknown" } else { "Json" }.into(),
        Form::Shape => format!("Shape{suffix}"),
        Form::Optional(inner) if given && !matches!(**inner, Form::Json) => format!("{} | null", form(inner, suffix)),
        Form::Optional(inner) => form(inner, suffix),
        Form::List(inner) => format!("{}{}[]", if given { "readonly " } else { "" }, form(inner, suffix)),
        Form::Words(name, _) => (*name).into(),
        Form::Record(name, ..) => type_name(name) + suffix,
    }
}

fn member(Row { field, form: of, default }: &Row, suffix: &str) -> String {
    let (key, kind) = (field.key, form(of, suffix));
    if suffix == "Fields" {
        let open = matches!(of, Form::Optional(_)) && !FILLED_IN.contains(&key);
        return format!("  {key}{}: {kind};\n", if open { "?" } else { "" });
    }
    let required = field.presence == Presence::Required;
    let plain = required || matches!(default, Value::Null | Value::Object(_));
    let default = if plain { String::new() } else { format!(" Default `{default}`.") };
    format!("  /**{}{default} */\n  {key}{}: {kind};\n", field.doc, if required { "" } else { "?" })
}

pub fn types() -> String {
    let mut text = String::from("// Written by src/scene/schema from the Rust types. Do not edit.\n");
    let tables = Table::all();
    for row in tables.iter().flat_map(|table| &table.rows) {
        if let Form::Words(name, words) = row.form {
            text += &format!("\nexport type {name} = \"{}\";\n", words.join("\" | \""));
        }
    }
    for suffix in ["Def", "Fields"] {
        for (name, members) in [("Shape", Table::shapes()), ("Joint", Table::joints())] {
            let members: Vec<_> = members.iter().map(|table| format!("{}{suffix}", table.name)).collect();
            text += &format!("\nexport type {name}{suffix} = {};\n", members.join(" | "));
        }
        for table in &tables {
            text += &format!("\n/** {} */\nexport interface {}{suffix} {{\n", table.about, table.name);
            text.extend(table.tag.map(|tag| format!("  type: \"{tag}\";\n")));
            text.extend(table.rows.iter().map(|row| member(row, suffix)));
            text += "}\n";
        }
    }
    text
}
