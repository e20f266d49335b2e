//! The editor's half of [`launch`](super::launch): it plays a game again when that asks for `--fixed-fps`.

use super::launch::{RESTART_MESSAGE, RESTARTED};
use godot::classes::notify::NodeNotification;
use godot::classes::{
    EditorInterface, EditorPlugin, IEditorDebuggerPlugin, IEditorPlugin, Os, ProjectSettings,
};
use godot::prelude::*;

const RUN_ARGUMENTS: &str = "editor/run/main_run_args";
/// In the run arguments, what stands before this word is a program that runs the game.
const PLACEHOLDER: &str = "%command%";

// gdext adds this plugin to the editor by itself, so users have nothing to enable.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SteadyInputEditor {
    debugger: Option<Gd<SteadyInputDebugger>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SteadyInputEditor {
    fn enter_tree(&mut self) {
        let debugger = self.debugger.insert(SteadyInputDebugger::new_gd()).clone();
        self.base_mut().add_debugger_plugin(&debugger);
    }

    fn exit_tree(&mut self) {
        if let Some(debugger) = self.debugger.take() {
            self.base_mut().remove_debugger_plugin(&debugger);
        }
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorDebuggerPlugin)]
struct SteadyInputDebugger;

#[godot_api]
impl IEditorDebuggerPlugin for SteadyInputDebugger {
    fn has_capture(&self, capture: GString) -> bool {
        RESTART_MESSAGE.starts_with(&format!("{capture}:"))
    }

    fn capture(&mut self, message: GString, data: VarArray, _session_id: i32) -> bool {
        let fps = data.get(0).and_then(|fps| fps.try_to::<i32>().ok());
        let Some(fps) = fps.filter(|_| message == RESTART_MESSAGE) else {
            return false;
        };
        // Not at once, because stopping the game ends the session that is delivering this message.
        Callable::from_fn("play_again", move |_| play_again(fps)).call_deferred(&[]);
        true
    }
}

fn play_again(fps: i32) {
    let mut editor = EditorInterface::singleton();
    let scene = editor.get_playing_scene();
    stop_game(&mut editor);
    let setting = ProjectSettings::singleton()
        .get_setting(RUN_ARGUMENTS)
        .to_string();
    let (program, arguments) = setting.split_once(PLACEHOLDER).unwrap_or(("", &setting));
    set_run_arguments(&format!(
        "{program}{PLACEHOLDER} --fixed-fps {fps} {arguments}"
    ));
    Os::singleton().set_environment(RESTARTED, "1");
    let main_scene = ProjectSettings::singleton().get_setting("application/run/main_scene");
    if scene == main_scene.stringify() {
        editor.play_main_scene();
    } else {
        editor.play_custom_scene(&scene);
    }
    Os::singleton().unset_environment(RESTARTED);
    set_run_arguments(&setting);
}

/// If the killed game's connection closes very quickly, its debugger notices that only in the next frame,
/// and would then stop the new game. So it is made to look now.
fn stop_game(editor: &mut EditorInterface) {
    editor.stop_playing_scene();
    let Some(base) = editor.get_base_control() else {
        return;
    };
    let debuggers = base
        .find_children_ex("*")
        .type_("ScriptEditorDebugger")
        .owned(false)
        .done();
    for mut debugger in debuggers
        .iter_shared()
        .filter(|debugger| debugger.is_processing())
    {
        debugger.notify(NodeNotification::PROCESS);
    }
}

/// Changes the setting in memory only. The editor reads it when it gets the signal.
fn set_run_arguments(arguments: &str) {
    let mut settings = ProjectSettings::singleton();
    settings.set_setting(RUN_ARGUMENTS, &arguments.to_variant());
    settings.emit_signal("settings_changed", &[]);
}
