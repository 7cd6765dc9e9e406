/* The C API of retrotex: reads, converts and checks game textures in memory. It is C99. See docs/c-api.md.
 *
 * Ownership
 * - The library keeps no pointer that you give it. Your memory may go as soon as a call returns.
 * - What you get through a pointer to a pointer to non-const is yours, and the call names the function that frees it.
 *   Those functions accept NULL, and handles may be freed in any order.
 * - Every const pointer that you get is borrowed. It is valid until you free the object that it came from.
 *
 * Failure
 * - A call that can fail returns a retrotex_result, and takes `error` last. No call throws, prints or exits.
 * - After a failure, each result of the call is NULL or zero.
 * - `error` may be NULL. Otherwise it is set to NULL, or after a failure to an object for retrotex_error_free(). It
 *   stays NULL if there is no memory for that object.
 *
 * Threads
 * - Any number of threads may use an object at once, but none while another changes or frees it. Only options change.
 *
 * Text is UTF-8 and ends in a NUL, though a message may quote a file's bytes. Names such as "dxt5" are those of the
 * command line. Later versions may add names, and may add fields to the end of a struct that is marked "extensible".
 */
#ifndef RETROTEX_H
#define RETROTEX_H

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define RETROTEX_C_API __attribute__((visibility("default")))
#elif defined(RETROTEX_C_EXPORTING)
#define RETROTEX_C_API __declspec(dllexport)
#else
#define RETROTEX_C_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* These numbers never change. */
typedef int32_t retrotex_result;
#define RETROTEX_OK 0
/* This texture cannot be read or converted. The error's code says why. */
#define RETROTEX_FAILED 1
/* The call makes no sense: a NULL, an unknown option, a bad value, or a buffer that is too small. */
#define RETROTEX_BAD_USAGE 2
#define RETROTEX_NO_MEMORY 3
/* Anything else: the system refused a thread, or retrotex has a bug. */
#define RETROTEX_UNEXPECTED 4

typedef struct retrotex_options retrotex_options;
typedef struct retrotex_texture retrotex_texture;

/* `data` is NULL where there is no such thing, which differs from an empty one. */
typedef struct retrotex_bytes {
  const uint8_t* data;
  size_t size;
} retrotex_bytes;

/* Something that a reader, a conversion or a check has to say. */
typedef struct retrotex_finding {
  const char* code;     /* Stable. docs/findings.md lists the codes. */
  const char* severity; /* "note", "warning" or "error". */
  const char* message;
  const char* remedy; /* Empty where nothing needs doing. */
  int64_t offset;     /* Where in the file, in bytes, or -1. */
} retrotex_finding;

typedef struct retrotex_findings {
  const retrotex_finding* items;
  size_t count;
} retrotex_findings;

/* Why a call failed. The finding's code is empty unless the result was RETROTEX_FAILED. Extensible. */
typedef struct retrotex_error {
  retrotex_finding finding;
} retrotex_error;

/* A file in your memory. */
typedef struct retrotex_file {
  retrotex_bytes content;
  /* Such as "wall.tpc", or NULL. Content decides the kind. The name settles doubt, suggests a role, and is checked. */
  const char* name;
  retrotex_bytes txi; /* The TXI that lies beside the file, if there is one. */
} retrotex_file;

/* All that a file says about its texture, apart from the texels. Extensible. */
typedef struct retrotex_info {
  const char* kind;      /* "tpc", "dds", "bioware-dds", "3df", "plt", "png", "tga"... */
  const char* format;    /* "dxt1", "rgba", "p8"... */
  const char* layout;    /* "plain", "cube" or "flipbook". */
  const char* row_order; /* Of the stored surfaces: "top-first" or "bottom-first". */
  uint32_t width;        /* Of level 0 of one layer. */
  uint32_t height;
  uint32_t levels;
  uint32_t layers; /* Cube faces (+X, -X, +Y, -Y, +Z, -Z) or frames. */
  uint32_t frames_across;
  uint32_t frames_down;
  uint64_t memory_bytes;   /* All levels of all layers, as stored. */
  const float* alpha_mean; /* The header float of a BioWare DDS or a TPC, or NULL. */
  /* The TXI that the game would use: the one beside the file, or else a TPC's own. A NUL follows each TXI. */
  retrotex_bytes txi;
  retrotex_bytes loose_txi;   /* The one beside the file. */
  retrotex_findings findings; /* The oddities that the reader tolerated, or what a conversion did. */
} retrotex_info;

/* One level of one layer, as the file stores it. */
typedef struct retrotex_surface {
  retrotex_bytes stored;
  uint32_t width;
  uint32_t height;
} retrotex_surface;

/* The result of a conversion. Extensible. */
typedef struct retrotex_output {
  retrotex_bytes file;
  const retrotex_info* info;     /* Describes `file`. Its `loose_txi` is the TXI to save beside it. */
  const char* extension;         /* The one that `file` should have, without a dot. */
  const char* method;            /* "copied", "rewrapped", "patched" or "encoded". */
  retrotex_bytes layers_picture; /* Where `file` holds a PLT's shades, the PNG to save as NAME.layers.png. */
} retrotex_output;

/* Such as "0.2.0". It is always valid. */
RETROTEX_C_API const char* retrotex_version(void);

RETROTEX_C_API void retrotex_error_free(retrotex_error* error);

/* Options. One set can serve every call, each of which takes what applies to it. NULL gives the defaults. */

/* Free the result with retrotex_options_free(). */
RETROTEX_C_API retrotex_result retrotex_options_new(retrotex_options** options, retrotex_error** error);
RETROTEX_C_API void retrotex_options_free(retrotex_options* options);

/* Sets an option by its command-line name without the dashes in front, such as "mip-filter". A switch takes NULL. */
RETROTEX_C_API retrotex_result retrotex_options_set(retrotex_options* options, const char* name, const char* value,
                                                    retrotex_error** error);

/* Sets an option whose value is another texture: "like", "palette", "layers", or the name of one of NWN's palettes,
 * such as "pal_skin01". You may free the texture afterwards. */
RETROTEX_C_API retrotex_result retrotex_options_set_texture(retrotex_options* options, const char* name,
                                                            const retrotex_texture* texture, retrotex_error** error);

/* How many threads converting and checking may use, counting yours. The default is 1, and 0 means one for each core.
 * They end before the call returns, and no result depends on their number. */
RETROTEX_C_API retrotex_result retrotex_options_set_threads(retrotex_options* options, uint32_t threads,
                                                            retrotex_error** error);

/* Reading */

/* Reads only the header and the TXI. Free the result with retrotex_info_free(). */
RETROTEX_C_API retrotex_result retrotex_describe(const retrotex_file* file, const retrotex_options* options,
                                                 retrotex_info** info, retrotex_error** error);
RETROTEX_C_API void retrotex_info_free(retrotex_info* info);

/* Copies the file, and reads it. Free the result with retrotex_texture_free(). */
RETROTEX_C_API retrotex_result retrotex_open(const retrotex_file* file, const retrotex_options* options,
                                             retrotex_texture** texture, retrotex_error** error);

/* The same for texels of your own: `texels->content` holds width * height * 4 bytes of RGBA, top row first. */
RETROTEX_C_API retrotex_result retrotex_open_rgba(const retrotex_file* texels, uint32_t width, uint32_t height,
                                                  retrotex_texture** texture, retrotex_error** error);
RETROTEX_C_API void retrotex_texture_free(retrotex_texture* texture);

/* NULL only if `texture` is. */
RETROTEX_C_API const retrotex_info* retrotex_texture_info(const retrotex_texture* texture);

/* Fills in `surface` with bytes that are borrowed from the texture. Nothing is copied or decoded. */
RETROTEX_C_API retrotex_result retrotex_texture_surface(const retrotex_texture* texture, uint32_t layer, uint32_t level,
                                                        retrotex_surface* surface, retrotex_error** error);

/* Writes one surface to `rgba`, top row first, with straight alpha and no padding. That takes width * height * 4 bytes
 * at the level's size. A failure leaves `rgba` as it was. */
RETROTEX_C_API retrotex_result retrotex_texture_decode(const retrotex_texture* texture, uint32_t layer, uint32_t level,
                                                       uint8_t* rgba, size_t capacity_bytes, retrotex_error** error);

/* The first token after `word` in `info->txi`, on the last line that has the word in any letter case. The value is
 * borrowed from `info`, and is NULL if there is no such line. `info` must come from the library, and not be a copy. */
RETROTEX_C_API retrotex_result retrotex_txi_value(const retrotex_info* info, const char* word, const char** value,
                                                  retrotex_error** error);

/* Converting and checking */

/* Free the result with retrotex_output_free(). */
RETROTEX_C_API retrotex_result retrotex_convert(const retrotex_texture* texture, const retrotex_options* options,
                                                retrotex_output** output, retrotex_error** error);
RETROTEX_C_API void retrotex_output_free(retrotex_output* output);

/* What is wrong with the file, its texels and its TXI, and with the option "game" what would go wrong in that game.
 * The result is RETROTEX_OK however grave the findings are. Free them with retrotex_findings_free(). */
RETROTEX_C_API retrotex_result retrotex_check(const retrotex_texture* texture, const retrotex_options* options,
                                              retrotex_findings** findings, retrotex_error** error);
RETROTEX_C_API void retrotex_findings_free(retrotex_findings* findings);

#ifdef __cplusplus
}
#endif

#endif
