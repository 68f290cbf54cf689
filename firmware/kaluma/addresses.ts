// Where things are in the official Kaluma 1.2.1 image, which is pinned by its SHA-256. The names are those of Kaluma's
// and JerryScript's sources. The C code is linked against them, so it declares one as usual and calls it.

/** The image's functions that we call, redirect or watch. */
export const FUNCTIONS = {
  // Starting Kaluma, and running its program.
  main: 0x10001b7c,
  km_system_cleanup: 0x10000438,
  km_io_init: 0x10001ec8,
  km_io_cleanup: 0x10001f18,
  km_io_run: 0x10001f8c,
  km_runtime_init: 0x10002530,
  km_repl_init: 0x10002b04,
  km_flash_erase: 0x10000edc,
  km_prog_get_size: 0x10006cb4,
  blkdev_read: 0x10017ab8,
  jerry_init: 0x100289a2,
  jerry_cleanup: 0x100289d0,
  jerry_register_magic_strings: 0x10028aa4,
  jerry_parse: 0x10028af8,
  jerry_run: 0x10028c04,
  jerry_value_is_error: 0x10028cfc,
  jerry_release_value: 0x10029276,
  jerry_create_external_function: 0x10029414,

  // Making bytecode, and running it from flash.
  jerry_value_to_string: 0x10029158,
  jerry_get_value_from_error: 0x100292e2,
  jerry_string_to_char_buffer: 0x10029666,
  ecma_utf8_string_to_number: 0x1002bb0a,
  ecma_bytecode_ref: 0x1002f55c,
  ecma_bytecode_deref: 0x1002f5e4,
  ecma_builtin_get_global: 0x100313aa,
  ecma_op_create_simple_function_object: 0x100376e2,
  ecma_get_global_environment: 0x10038a24,
  jmem_heap_find_prev: 0x1003f33c,
  jmem_heap_insert_block: 0x1003f35c,

  // Memory.
  jmem_init: 0x1003f310,
  jmem_heap_get_stats: 0x1003f412,
  jmem_heap_alloc_block: 0x1003f5e2,
  jmem_heap_alloc_block_null_on_error: 0x1003f5f8,
  jmem_heap_free_block: 0x1003f664,
  jmem_heap_realloc_block: 0x1003f674,
  jmem_pools_alloc: 0x1003f858,
  jmem_pools_free: 0x1003f89c,
  ecma_alloc_number: 0x1004b4b4,
  ecma_dealloc_number: 0x1004b4be,
  ecma_gc_mark: 0x1002ab30,
  ecma_gc_free_properties: 0x1002b1dc,
  ecma_gc_run: 0x1002b2c8,
  ecma_free_unused_memory: 0x1002b744,
  ecma_arraybuffer_new_object_external: 0x1003367c,
  jmem_heap_stat_alloc: 0x1003f4c0,
  memcpy: 0x10022e88,
  memmove: 0x1005e57c,

  // Strings.
  ecma_uint32_to_utf8_string: 0x1002c218,
  ecma_string_to_array_index: 0x1002d56a,
  ecma_new_ecma_string_from_uint32: 0x1002d61a,
  ecma_find_special_string: 0x1002d632,
  ecma_new_ecma_string_from_code_unit: 0x1002d82e,
  ecma_new_ecma_string_from_number: 0x1002d8b4,
  ecma_destroy_ecma_string: 0x1002d9f0,
  ecma_string_copy_to_cesu8_buffer: 0x1002dacc,
  ecma_builtin_helper_string_prototype_object_index_of: 0x10050c98,
  ecma_concat_ecma_strings: 0x1002dede,
  lit_utf8_string_length: 0x10040548,
  lit_utf8_string_calc_hash: 0x10040764,

  // The stack.
  jerry_fatal: 0x1003f8c4,
  _sbrk: 0x100244e8,
  _free_r: 0x1005eb2c,
  vm_run: 0x1004b370,
  ecma_op_function_call_native: 0x100373c4,
  ecma_op_function_call_bound: 0x10037b24,
  ecma_op_function_construct_bound: 0x10037cd4,
  ecma_validate_proxy_object: 0x1003b288,
  ecma_builtin_array_flatten_into_array: 0x1004b794,
  ecma_builtin_json_parse_value: 0x10030da4,
  ecma_builtin_json_internalize_property: 0x10030308,
  ecma_builtin_json_serialize_property: 0x10030544,
  re_parse_alternative: 0x1004631a,
  ecma_regexp_run: 0x1003c566,
  lexer_next_token: 0x10056cd4,
  parser_raise_error: 0x10040c9c,
  ecma_raise_range_error: 0x100371f8,
  ecma_raise_standard_error_with_format: 0x10037130,
  jcontext_release_exception: 0x1003f25c,
  ecma_free_value: 0x1002ee40,
  jerry_get_string_size: 0x100295f6,
  jerry_get_string_length: 0x1002962e,
  ecma_get_string_from_value: 0x1002ed08,
  ecma_make_string_value: 0x1002ec9c,
  ecma_string_get_chars: 0x1002db14,
  ecma_string_substr: 0x1002e56a,
  km_tty_putc: 0x10000e84,
  jerryxx_print_value: 0x1000402c,
  jerryxx_string_to_ascii_char_buffer: 0x10004224,
  console_log_fn: 0x10004768,
  console_error_fn: 0x100047b0,
  print_fn: 0x10006394,
  textencoder_encode_fn: 0x10004b58,

  // Numbers.
  __aeabi_dsub: 0x10020602,
  __aeabi_dadd: 0x10020614,
  __aeabi_ddiv: 0x10020626,
  __aeabi_dmul: 0x10020662,
  __aeabi_dcmpeq: 0x100206e8,
  __aeabi_dcmplt: 0x100206f8,
  __aeabi_dcmple: 0x10020704,
  __aeabi_dcmpge: 0x10020714,
  __aeabi_dcmpgt: 0x10020724,
  __aeabi_ui2d: 0x10020748,
  __aeabi_i2d: 0x10020750,
  __aeabi_d2iz: 0x10020780,
  __aeabi_d2uiz: 0x100207c8,
  __aeabi_d2f: 0x10020828,
  __aeabi_f2d: 0x10022d80,
  sqrt: 0x10020840,
  floor: 0x1002102c,
  ceil: 0x100210c0,
  fmod: 0x100219dc,
  ecma_number_to_int32: 0x1002c2c4,
  ecma_errol0_dtoa: 0x1002c4c8,
  ecma_number_calc_remainder: 0x1002cfb0,
  ecma_number_parse_int: 0x1002d0a8,
  ecma_number_parse_float: 0x1002d22c,
  ecma_string_trim_front: 0x1002e5e2,
  ecma_string_trim_back: 0x1002e60c,
  ecma_is_value_undefined: 0x1002ea5a,
  ecma_get_number_from_value: 0x1002ecf0,
  ecma_builtin_typedarray_prototype_sort_compare_helper: 0x10031b72,
  ecma_op_to_number: 0x10036462,
  ecma_op_to_integer: 0x10036a58,
  ecma_builtin_number_prototype_dispatch_routine: 0x10051c70,

  // Collections and objects.
  ecma_is_value_empty: 0x1002ea50,
  ecma_get_object_from_value: 0x1002ed32,
  ecma_collection_reserve: 0x1002b8dc,
  ecma_string_get_chars_fast: 0x1002d456,
  ecma_prop_name_is_symbol: 0x1002d5f4,
  ecma_deref_ecma_string: 0x1002da50,
  ecma_string_get_array_index: 0x1002daaa,
  ecma_string_from_property_name: 0x1002df74,
  ecma_copy_value: 0x1002ed44,
  ecma_copy_value_if_not_object: 0x1002edb0,
  ecma_free_value_if_not_object: 0x1002ef28,
  ecma_op_container_get_object: 0x10035b00,
  ecma_op_container_set: 0x10035bc6,
  ecma_op_container_unref_weak: 0x10035dac,
  ecma_op_container_remove_weak_entry: 0x10035e30,
  ecma_op_container_free_entries: 0x10035e4a,
  ecma_op_container_create_iterator: 0x10035f7c,
  ecma_op_container_iterator_next: 0x10035f98,
  ecma_builtin_container_dispatch_routine: 0x10036110,
  ecma_op_same_value: 0x100361f8,
  ecma_op_is_callable: 0x100375ce,
  ecma_op_function_call: 0x10037aa8,
  opfunc_assign_super_reference: 0x10047b78,
  /** No function, but where the loop that lists an object's keys goes on to the next property. */
  list_next_property: 0x1003a34e,

  // Other built-ins.
  jerry_run_all_enqueued_jobs: 0x10028c8c,
  km_rtc_init: 0x10001ad0,
  ecma_op_iterator_step: 0x10038450,
  ecma_op_iterator_close: 0x100383a6,
  ecma_create_iter_result_object: 0x10038206,
  ecma_make_magic_string_value: 0x1002ecca,
  ecma_new_ecma_string_from_utf8: 0x1002d6a8,
  ecma_new_ecma_string_from_utf8_converted_to_cesu8: 0x1002d738,
  parser_emit_cbc: 0x1005d40c,
  parser_flush_cbc: 0x1005d2d0,
  switch_on_halfwords: 0x10061c60,
  ecma_op_to_index: 0x10036b30,
  ecma_make_number_value: 0x1002ec00,
  ecma_is_constructor: 0x100376c0,
  ecma_raise_type_error: 0x1003721c,
  ecma_get_object_builtin_id: 0x1002f132,
  ecma_typedarray_helper_is_typedarray: 0x1003e874,
  ecma_op_object_get_by_index: 0x1003981c,
  ecma_op_object_put_by_index: 0x1003a024,
  ecma_op_create_typedarray: 0x1003ece4,
  ecma_typedarray_create: 0x1003f0bc,
  ecma_typedarray_species_create: 0x1003f140,
  ecma_builtin_typedarray_dispatch_routine: 0x10032b68,
  ecma_builtin_array_dispatch_routine: 0x1004d8c8,
  ecma_op_object_own_property_keys: 0x1003a146,
  ecma_op_object_get_own_property: 0x100391e4,
  ecma_op_lazy_instantiate_prototype_object: 0x1003746c,
  ecma_op_object_is_fast_array: 0x10032d5e,
  ecma_fast_array_convert_to_normal: 0x10032f06,
  ecma_op_ordinary_object_set_prototype_of: 0x1003a944,
  ecma_builtin_get: 0x1003143c,
  ecma_op_object_get_by_magic_id: 0x100398b4,
  ecma_op_get_method_by_magic_id: 0x10039988,
  jcontext_raise_exception: 0x1003f22c,
  ecma_op_object_find_by_index: 0x10039716,
  ecma_typedarray_get_length: 0x1003e95c,
  ecma_op_to_string: 0x10036558,
  ecma_op_ordinary_object_prevent_extensions: 0x1003a9c8,
  ecma_op_array_object_set_length: 0x100332d0,
  ecma_compare_ecma_strings: 0x1002e04a,
  ecma_make_uint32_value: 0x1002ec78,
  ecma_is_typedarray: 0x1003ea06,
  ecma_op_create_typedarray_with_type_and_length: 0x1003ea4e,
  ecma_builtin_typedarray_prototype_dispatch_routine: 0x10031caa,

  // What compiled code needs.
  ecma_string_get_length: 0x1002e17e,
  ecma_op_new_array_object: 0x10032d80,
  ecma_fast_array_set_property: 0x10033020,
  ecma_op_to_boolean: 0x100363d2,
  ecma_op_to_property_key: 0x1003663c,
  ecma_op_create_any_function_object: 0x100376ec,
  ecma_op_create_arrow_function_object: 0x1003770c,
  ecma_op_function_construct: 0x10037b78,
  ecma_op_get_iterator: 0x10038276,
  ecma_op_iterator_value: 0x10038398,
  ecma_op_object_get_with_receiver: 0x1003976a,
  ecma_op_object_delete: 0x100399ba,
  ecma_op_object_define_own_property: 0x10039a46,
  ecma_op_object_put_with_receiver: 0x10039cd0,
  jcontext_take_exception: 0x1003f244,
  ecma_op_implicit_constructor_handler_cb: 0x100476a0,
  ecma_op_implicit_constructor_handler_heritage_cb: 0x100476c4,
  vm_get_backtrace: 0x10048114,
  ecma_builtin_helper_array_merge_sort_helper: 0x100507e8,
  ecma_builtin_helper_def_prop: 0x10050e7c,
};

/** The image's variables and tables. */
export const DATA = {
  /** Kaluma's own names, which take no heap: how many, where each is, and its size. */
  num_magic_string_items: 0x1006e9bc,
  magic_string_items: 0x20001694,
  magic_string_lengths: 0x1006e0e0,

  /** The same for JerryScript's own names. A size is one byte. */
  lit_magic_strings: 0x10074eb8,
  lit_magic_string_sizes: 0x10074d3c,

  /** The head of the heap's list of free runs. */
  jmem_heap_first: 0x20002288,

  // Members of JerryScript's context.
  jmem_heap_list_skip_p: 0x2002f28c,
  jmem_heap_stats: 0x2002f360,
  /** `error_object_created_callback_user_p`, which Kaluma never sets. */
  spare_context_word: 0x2002f318,
  lit_magic_string_ex_array: 0x2002f2b8,
  lit_magic_string_ex_sizes: 0x2002f2bc,
  /** The newest of all objects, each of which leads to the next. */
  ecma_gc_objects_cp: 0x2002f2c0,
  /** The innermost running function's frame, which is on the stack. */
  vm_top_context_p: 0x2002f310,
  context_status_flags: 0x2002f33c,
  current_new_target_p: 0x2002f394,

  /** A byte that is set when byte 0x03 arrives from the computer. */
  km_runtime_vm_stop: 0x20031b23,

  /** Where the C heap ends so far. The stack may come down to it. */
  sbrk_heap_end: 0x20030d38,
  /** The C heap's free chunks, the lowest first. */
  __malloc_free_list: 0x2002fc2c,

  /** The first byte of RAM past the image's variables. Ours go there. */
  end_of_bss: 0x20031b28,
};

/** Instructions within the image's functions. */
export const INSTRUCTIONS = {
  /** The breakpoint in `_exit`, which is where JerryScript goes when it is out of heap. */
  exit_breakpoint: 0x100244e4,
  /** Each loads the start of a list of all the literals so far, which the parser then searches for a duplicate. */
  load_literal_strings: 0x1002f802,
  load_literal_numbers: 0x1002f8a0,
};

/** The garbage collector's code, as ranges: marking; then freeing and `ecma_gc_run`. */
export const COLLECTOR_RANGES = [
  [0x1002ab30, 0x1002b1b8],
  [0x1002b1dc, 0x1002b744],
];

/** Where the image's code ends and its constants begin. */
export const CODE_END = 0x10063000;
