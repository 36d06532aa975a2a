// A WebAssembly module of the benchmark's own, for what the package does not show.
#pragma once

#if defined(__wasm__)
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif
