//! Writes the page's types from those of the routes, and holds the committed file to them.

use std::{collections::BTreeMap, env, fs, path::Path};

use ts_rs::{Config, TS, TypeVisitor};

use super::{route::Route, routes::add_every_route};

const HEADING: &str = "// Generated from the Rust types of the server's routes. To bring it up to \
                       date, run\n// `UPDATE_PAGE_TYPES=1 cargo test --lib page_types`.\n";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
    routes: String,
}

impl Declarations {
    fn add<R: Route<Reply: TS + 'static> + TS>(&mut self, name: &str) {
        self.visit::<R>();
        self.visit::<R::Reply>();
        let request = R::name(&self.config);
        let reply = R::Reply::name(&self.config);
        self.routes += &format!("  \"{name}\": [{request}, {reply}];\n");
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no declaration.
        if T::output_path().is_none() {
            return;
        }
        let text = format!(
            "{}export {}\n",
            T::docs().unwrap_or_default(),
            T::decl(&self.config)
        );
        match self.by_name.insert(T::ident(&self.config), text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_page_has_the_types_of_the_routes() {
    let mut all = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
        routes: String::new(),
    };
    add_every_route!(all);
    let types = all.by_name.into_values().collect::<Vec<_>>().join("\n");
    let api = format!(
        "/** Each route's request, then its reply. */\nexport type Api = {{\n{}}};",
        all.routes
    );
    let text = format!("{HEADING}\n{types}\n{api}");
    let text: String = text
        .lines()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page/service.d.ts");
    if env::var_os("UPDATE_PAGE_TYPES").is_some() {
        fs::write(&path, &text).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        committed == text,
        "web/page/service.d.ts is out of date; its heading says how to mend it"
    );
}
