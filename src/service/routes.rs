//! Names each request.

/// Calls `$target.add::<Request>("name")` for each request that needs no file and no thread. The
/// server, the wasm build and the page's types all come from it.
macro_rules! add_every_request {
    ($target:expr) => {{
        use $crate::service::{
            comparing, drawing, editing, exchange, gallery, game_state, language, playing,
        };

        $target.add::<gallery::Browse>("gallery");
        $target.add::<gallery::Search>("search");
        $target.add::<gallery::Illustrate>("pictures");
        $target.add::<editing::Compile>("compile");
        $target.add::<editing::Check>("check");
        $target.add::<drawing::Sketch>("paper");
        $target.add::<comparing::Compare>("compare");
        $target.add::<language::Complete>("complete");
        $target.add::<language::Hover>("hover");
        $target.add::<game_state::GameState>("view");
        $target.add::<playing::WhyRequest>("why");
        $target.add::<playing::Think>("think");
        $target.add::<exchange::Import>("import");
        $target.add::<exchange::Export>("export");
    }};
}
pub(crate) use add_every_request;
