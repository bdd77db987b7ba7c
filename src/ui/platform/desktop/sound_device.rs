//! Looks for a sound device without opening one. On Linux, ALSA prints a page of errors if it finds none.

use std::env::var_os;
use std::path::{Path, PathBuf};

/// False only where there is no sound card, no sound server and no ALSA configuration of the player's own.
pub fn may_exist() -> bool {
    let is_in =
        |variable, name| var_os(variable).is_some_and(|folder| PathBuf::from(folder).join(name).exists());
    let mut devices = Path::new("/dev/snd").read_dir().into_iter().flatten().flatten();
    !cfg!(target_os = "linux")
        || devices.any(|device| device.file_name().to_string_lossy().starts_with("pcm"))
        || ["PULSE_SERVER", "PIPEWIRE_REMOTE", "ALSA_CONFIG_PATH"]
            .into_iter()
            .any(|name| var_os(name).is_some())
        || is_in("XDG_RUNTIME_DIR", "pulse/native")
        || is_in("XDG_RUNTIME_DIR", "pipewire-0")
        || is_in("HOME", ".asoundrc")
        || is_in("HOME", ".config/alsa/asoundrc")
        || Path::new("/etc/asound.conf").exists()
}
