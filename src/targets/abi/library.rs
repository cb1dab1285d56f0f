//! The functions whose types a standard fixes. None of these takes or returns a struct.

/// Each also with `f` for `float`, and with `l` for `long double`.
const MATHEMATICS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 \
    expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log log10 log1p log2 logb \
    lrint lround modf nan nearbyint nextafter pow remainder remquo rint round roundeven scalbn sin sincos sinh sqrt tan \
    tanh tgamma trunc";

/// Those of C, and of the runtime of C++. The optimizer brings in some of them, with none of clang's marks.
const OF_C: &str = "abort abs aligned_alloc atexit atof atoi atol atoll bcmp bsearch calloc clock exit fclose feof ferror \
    fflush fgetc fgets fopen fprintf fputc fputs fread free fscanf fseek ftell fwrite getc getchar getenv isalnum isalpha \
    isdigit islower isprint isspace isupper labs llabs malloc memchr memcmp memcpy memmove memset perror posix_memalign \
    printf putc putchar puts qsort rand realloc remove rename scanf snprintf sprintf srand sscanf stpcpy strcat strchr \
    strcmp strcoll strcpy strcspn strdup strerror strlen strncat strncmp strncpy strndup strnlen strpbrk strrchr strspn \
    strstr strtod strtof strtok strtol strtoll strtoul strtoull time tolower toupper ungetc __assert_fail __ctype_b_loc \
    __errno_location __dynamic_cast __gxx_personality_v0 __cxa_*";

/// Those of OpenCL that have no mangled name.
const OF_OPENCLS_RUNTIME: &str = "__to_global __to_local __to_private __translate_sampler_initializer __read_pipe_* \
    __write_pipe_* __reserve_* __commit_* __get_pipe_* __work_group_* __sub_group_*";

/// The overloads of OpenCL C, beyond `MATHEMATICS`.
const OF_OPENCL: &str = "abs abs_diff acospi add_sat all any asinpi async_work_group_* atan2pi atanpi atom_* atomic_* \
    barrier bit_reverse bitfield_* bitselect clamp clz convert_* cospi cross ctz degrees distance dot dot_* fast_distance \
    fast_length fast_normalize fract get_enqueued_local_size get_enqueued_num_sub_groups get_fence get_global_id \
    get_global_linear_id get_global_offset get_global_size get_group_id get_image_* get_local_id get_local_linear_id \
    get_local_size get_max_sub_group_size get_num_groups get_num_sub_groups get_sub_group_* get_work_dim hadd half_* \
    isequal isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan isnormal isnotequal isordered \
    isunordered length lgamma_r mad mad24 mad_hi mad_sat max maxmag mem_fence min minmag mix mul24 mul_hi native_* \
    normalize popcount pown powr prefetch radians read_image* read_mem_fence rhadd rootn rotate rsqrt select shuffle \
    shuffle2 sign signbit sinpi smoothstep step sub_group_* sub_sat tanpi upsample vload* vstore* wait_group_events \
    work_group_* write_image* write_mem_fence";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|entry| entry.strip_suffix('*').map_or(entry == name, |start| name.starts_with(start)))
}

pub fn is_c_function(name: &str) -> bool {
    [MATHEMATICS, OF_C, OF_OPENCLS_RUNTIME].iter().any(|list| is_in(list, name))
        || name.strip_suffix('f').is_some_and(|name| is_in(MATHEMATICS, name))
}

pub fn is_for_long_double(name: &str) -> bool {
    name == "strtold" || name.strip_suffix('l').is_some_and(|name| is_in(MATHEMATICS, name))
}

/// `name` is the one in the source.
pub fn is_opencl_builtin(name: &str) -> bool {
    is_in(MATHEMATICS, name) || is_in(OF_OPENCL, name)
}

/// Whether an OpenCL builtin may return a vector though it takes none.
pub fn makes_vectors(name: &str) -> bool {
    is_in("vload* read_image* get_image_dim get_sub_group_* sub_group_ballot", name)
}
