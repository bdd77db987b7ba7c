//! What the page provides. `web/host.js` and `web/workers.js` describe each function.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    pub fn started();
    pub fn fail(cause: &str);
    #[wasm_bindgen(js_name = userAgent)]
    pub fn user_agent() -> String;
    #[wasm_bindgen(js_name = wakeAfter)]
    pub fn wake_after(milliseconds: f64);

    #[wasm_bindgen(js_name = takeLink)]
    pub fn take_link() -> Option<String>;
    #[wasm_bindgen(js_name = shareLink)]
    pub fn share_link(fragment: &str);
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file() -> Option<String>;
    pub fn download(name: &str, bytes: &[u8]);

    /// This one is for a worker.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(done: u32);
}

#[wasm_bindgen(js_namespace = workers)]
extern "C" {
    pub fn take() -> u32;
    pub fn send(worker: u32, name: &str, message: Vec<u8>);
    #[wasm_bindgen(catch)]
    pub fn receive(worker: u32) -> Result<Option<Vec<u8>>, JsValue>;
    pub fn progress(worker: u32) -> u32;
    pub fn release(worker: u32);
}

#[wasm_bindgen(js_namespace = sounds)]
extern "C" {
    pub fn play(id: u32, source: usize, wav: &[u8], volume: f32, speed: f32);
    #[wasm_bindgen(js_name = isPlaying)]
    pub fn is_playing(id: u32) -> bool;
    pub fn stop(id: u32);
}

#[wasm_bindgen(js_namespace = screenReader)]
extern "C" {
    #[wasm_bindgen(js_name = isOn)]
    pub fn is_reading() -> bool;
    #[wasm_bindgen(js_name = show)]
    pub fn show_widgets(json: &str);
    #[wasm_bindgen(js_name = takePressed)]
    pub fn take_pressed() -> Option<String>;
}
