//! Declares the types of the save format, apart from the types that the program plays with.

/// Each struct or enum here is a file type. The runtime type of the same name is written and read through it, and
/// the compiler reports any difference between the two.
macro_rules! saved {
    ($($(#[$attribute:meta])* $kind:ident $name:ident $body:tt $(;)?)+) => {$(
        const _: () = {
            use self::$name as Runtime;

            $crate::saved::saved!(@file_type [$(#[$attribute])* $kind $name] $body);

            impl serde::Serialize for Runtime {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    $name::serialize(self, serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for Runtime {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    $name::deserialize(deserializer)
                }
            }
        };
    )+};
    (@file_type [$($head:tt)+] ($($fields:tt)+)) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(remote = "Runtime")]
        $($head)+ ($($fields)+);
    };
    (@file_type [$($head:tt)+] $body:tt) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(remote = "Runtime")]
        $($head)+ $body
    };
}
pub(crate) use saved;

/// For `skip_serializing_if`: a field with its default value is left out of a save.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
