//! The macro that turns the list of requests into `Request` and its dispatch.

macro_rules! requests {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident $({ $($(#[$attribute:meta])* $field:ident: $type:ty),+ })?
        $(as $constructor:ident)?,
    )*) => {
        /// Something a player asks to do.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(tag = "action", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Request {$(
            $(#[doc = $doc])+
            $(
                #[doc = concat!(" Made by [`Request::", stringify!($constructor), "`].")]
                #[non_exhaustive]
            )?
            $name $({ $($(#[$attribute])* $field: $type),+ })?,
        )*}

        $(
            pub(crate) struct $name { $($(pub(crate) $field: $type),+)? }

            impl $name {
                const FORM: Form = Form::of::<$name>(
                    stringify!($name),
                    &[$($(stringify!($field)),+)?],
                    concat!($($doc),+),
                );
            }

            impl From<$name> for Request {
                fn from($name { $($($field),+)? }: $name) -> Request {
                    Request::$name { $($($field),+)? }
                }
            }

            requests!(@constructor [$($constructor)?] $name $($($field: $type),+)?);
        )*

        impl Request {
            /// Every action.
            pub(crate) const FORMS: &[Form] = &[$($name::FORM,)*];

            /// The name that mods know the action by.
            pub fn name(&self) -> &'static str {
                self.form().name
            }

            pub(crate) fn form(&self) -> &'static Form {
                match self { $(Request::$name { .. } => &$name::FORM,)* }
            }

            /// The thing that it is aimed at.
            pub(crate) fn target(&self) -> Option<Handle> {
                match self.clone() {
                    $(Request::$name { $($($field),+)? } => $name { $($($field),+)? }.target(),)*
                }
            }

            /// The arguments with which its Lua method makes this request.
            pub(crate) fn lua_arguments(&self) -> Vec<crate::sim::data::Data> {
                match self.clone() {
                    $(Request::$name { $($($field),+)? } => $name { $($($field),+)? }.to_lua(),)*
                }
            }

            fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
                match self {$(
                    Request::$name { $($($field),+)? } => {
                        $name { $($($field),+)? }.perform(world, player)
                    }
                )*}
            }
        }
    };
    (@constructor [] $($fields:tt)*) => {};
    (@constructor [$constructor:ident] $name:ident $($field:ident: $type:ty),*) => {
        impl Request {
            #[doc = concat!("Makes a [`Request::", stringify!($name), "`].")]
            pub fn $constructor($($field: $type),*) -> Request {
                Request::$name { $($field),* }
            }
        }
    };
}

pub(super) use requests;
