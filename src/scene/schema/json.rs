//! The JSON Schema. It describes a clean scene, and so is stricter than the reader about quotes and case.

use serde_json::{Value as Json, json};

use super::{Form, Table, capitalised, type_name};
use crate::scene::{Kind, Presence, Range, Value, limits};

fn link(name: &str) -> Json {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn form(of: &Form, range: Range) -> Json {
    let (low, high) = range.bounds();
    let list = |count: usize, item| json!({ "type": "array", "items": item, "minItems": count, "maxItems": count });
    match of {
        Form::Number => json!({ "anyOf": [{ "type": "number", "minimum": low, "maximum": high }, link("Formula")] }),
        Form::Integer => json!({ "type": "integer", "minimum": low as u32, "maximum": high as u32 }),
        Form::Boolean => json!({ "type": "boolean" }),
        Form::Text if range == Range::Text => json!({ "type": "string", "maxLength": limits::FORMULA_CHARACTERS }),
        Form::Text => json!({ "type": "string", "minLength": 1, "maxLength": limits::NAME_BYTES }),
        Form::Numbers(3) => json!({ "anyOf": [list(3, form(&Form::Number, range)), link("Formula")] }),
        Form::Numbers(count) => list(*count, form(&Form::Number, range)),
        Form::Matrix => list(3, form(&Form::Numbers(3), range)),
        Form::Packed => {
            let numbers = json!({ "type": "array", "items": { "type": "number", "minimum": low, "maximum": high } });
            json!({ "anyOf": [numbers, { "type": "array", "items": numbers }] })
        }
        Form::Ref => link("Ref"),
        Form::Json => json!({}),
        Form::Formula => json!({ "anyOf": [form(&Form::Number, range), list(3, form(&Form::Number, range))] }),
        Form::Table(inner) => json!({ "type": "object", "additionalProperties": form(inner, range) }),
        Form::List(inner) if matches!(**inner, Form::Optional(_)) => {
            json!({ "type": "array", "items": { "type": ["number", "null"] } })
        }
        Form::Shape => link("Shape"),
        Form::Optional(inner) => form(inner, range),
        Form::List(inner) => json!({ "type": "array", "items": form(inner, range) }),
        Form::Words(_, words) => json!({ "enum": words }),
        Form::Record(name, ..) => link(&type_name(name)),
    }
}

fn object(table: &Table) -> Json {
    let (mut properties, mut required) = (json!({}), Vec::new());
    if let Some(tag) = table.tag {
        properties["type"] = json!({ "const": tag });
        required.push("type");
    }
    for row in &table.rows {
        let mut property = form(&row.form, row.field.range);
        property["description"] = row.field.doc.trim().into();
        if row.field.presence == Presence::Required {
            required.push(row.field.key);
        } else if row.default != Value::Null {
            property["default"] = serde_json::from_str(&row.default.to_string()).unwrap();
        }
        properties[row.field.key] = property;
    }
    json!({
        "description": table.about,
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

pub fn schema() -> Json {
    let tables = Table::all();
    let mut scene = object(&tables[0]);
    scene["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    scene["title"] = "kinelab scene".into();
    scene["description"] = "Everything that a world starts from. SI units, radians, z up.".into();
    scene["properties"]["$schema"] = json!({ "type": "string" });
    scene["properties"]["version"] =
        json!({ "enum": Vec::from_iter(1..=limits::VERSION), "description": "The format's version." });
    for kind in Kind::ALL {
        scene["properties"][kind.list()] = json!({ "type": "array", "items": link(&capitalised(kind.word())) });
    }
    let union =
        |tables: Vec<Table>| json!({ "oneOf": tables.iter().map(|table| link(&table.name)).collect::<Vec<_>>() });
    scene["$defs"] = json!({
        "Ref": {
            "description": "A name or an id.",
            "anyOf": [form(&Form::Text, Range::Any), form(&Form::Integer, Range::Id)],
        },
        "Formula": {
            "description": "A formula, such as \"250 g\" or \"v * cos(angle)\".",
            "type": "string",
            "minLength": 1,
            "maxLength": limits::FORMULA_CHARACTERS,
        },
        "Shape": union(Table::shapes()),
        "Joint": union(Table::joints()),
    });
    for table in &tables[1..] {
        scene["$defs"][&table.name] = object(table);
    }
    scene
}
