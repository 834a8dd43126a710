//! Macros that the whole crate uses.

/// Implements an operator by value, by reference and in place, as `ff` wants. In the one body, both
/// operands are references.
macro_rules! operator {
    (
        <$($generic:ident: $bound:path)?> $trait:ident::$method:ident $(, $assign:ident::$in_place:ident)?
        ($left:ident: $left_type:ty, $right:ident: $right_type:ty) -> $output:ty $body:block
    ) => {
        impl<$($generic: $bound)?> std::ops::$trait<&$right_type> for $left_type {
            type Output = $output;
            #[inline(always)]
            fn $method(self, $right: &$right_type) -> $output {
                let $left = &self;
                $body
            }
        }
        impl<$($generic: $bound)?> std::ops::$trait<$right_type> for $left_type {
            type Output = $output;
            #[inline(always)]
            fn $method(self, right: $right_type) -> $output {
                std::ops::$trait::$method(self, &right)
            }
        }
        operator!(@assign <$($generic: $bound)?> $($assign::$in_place)?
            ($left: $left_type, $right: $right_type) $body);
    };
    (@assign <$($generic:ident: $bound:path)?> ($($operands:tt)*) $body:block) => {};
    (
        @assign <$($generic:ident: $bound:path)?> $assign:ident::$in_place:ident
        ($left:ident: $left_type:ty, $right:ident: $right_type:ty) $body:block
    ) => {
        impl<$($generic: $bound)?> std::ops::$assign<&$right_type> for $left_type {
            #[inline(always)]
            fn $in_place(&mut self, $right: &$right_type) {
                let $left = &*self;
                *self = $body;
            }
        }
        impl<$($generic: $bound)?> std::ops::$assign<$right_type> for $left_type {
            #[inline(always)]
            fn $in_place(&mut self, right: $right_type) {
                std::ops::$assign::$in_place(self, &right);
            }
        }
    };
}

/// Lets each function use WASM's vector instructions, so that the small operations on lanes are
/// inlined into it. Elsewhere they are calls. The functions themselves stay out of line, unless the
/// list starts with `inline:`.
macro_rules! with_simd {
    (inline: $($function:item)*) => {$(
        #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
        #[inline]
        $function
    )*};
    ($($function:item)*) => {$(
        #[cfg_attr(target_arch = "wasm32", target_feature(enable = "simd128"))]
        #[inline(never)]
        $function
    )*};
}
