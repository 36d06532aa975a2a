if(NOT EMSCRIPTEN)
  add_executable(cairn_replay c/commands.c c/replay.c)
  target_link_libraries(cairn_replay PRIVATE cairn)
  return()
endif()

option(CAIRN_WASM_NAMES "Keep function names in cairn.wasm, for profiling" OFF)

add_executable(cairn_wasm c/body_exports.c c/commands.c c/world_exports.c)
target_link_libraries(cairn_wasm PRIVATE cairn)
set_target_properties(cairn_wasm PROPERTIES OUTPUT_NAME cairn SUFFIX .wasm)

# Last on the command line, so that they win over the -O2 of Emscripten's release flags.
target_compile_options(cairn PRIVATE -O3 -flto)
target_compile_options(cairn_wasm PRIVATE -O3 -flto)

target_link_options(cairn_wasm PRIVATE
  -O3 -flto --no-entry
  $<$<BOOL:${CAIRN_SIMD}>:-msimd128>
  $<$<BOOL:${CAIRN_WASM_NAMES}>:--profiling-funcs>
  -sSTANDALONE_WASM=1
  -sALLOW_MEMORY_GROWTH=1
  -sINITIAL_MEMORY=4MB
  -sMAXIMUM_MEMORY=4095MB # The size of a full 4 GB would be 0 in 32 bits.
  -sTOTAL_STACK=1MB # The older name of STACK_SIZE, which Emscripten 3.1.6 lacks.
  -Wl,--stack-first # So that an overflow traps, instead of overwriting data.
  -sFILESYSTEM=0
  -sDEFAULT_TO_CXX=0 # Spares the first build from compiling the C++ library.
)
