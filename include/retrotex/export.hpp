#pragma once

/// Marks what a shared library exports. Everything else in it is hidden.
#if !defined(RETROTEX_SHARED)
#define RETROTEX_API
#elif !defined(_WIN32)
#define RETROTEX_API __attribute__((visibility("default")))
#elif defined(RETROTEX_EXPORTING)
#define RETROTEX_API __declspec(dllexport)
#else
#define RETROTEX_API __declspec(dllimport)
#endif
