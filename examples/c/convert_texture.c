/* Uses the C API to describe, decode, check and convert one texture.
 *
 * usage: convert_texture TEXTURE OUTPUT_STEM [OPTION[=VALUE]]...
 *
 * It reads the TXI beside TEXTURE, and writes OUTPUT_STEM with the extension that the result needs, and its TXI. */

#include <retrotex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An engine would take these bytes from its own archives. `data` is NULL if the file cannot be read. */
static retrotex_bytes read_file(const char* path) {
  retrotex_bytes bytes = {NULL, 0};
  FILE* file = fopen(path, "rb");
  if (file == NULL) return bytes;
  const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  uint8_t* data = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
  if (data != NULL) bytes = (retrotex_bytes){data, fread(data, 1, (size_t)size, file)};
  fclose(file);
  return bytes;
}

static int write_file(const char* stem, const char* extension, retrotex_bytes bytes) {
  char path[FILENAME_MAX];
  snprintf(path, sizeof path, "%s.%s", stem, extension);
  FILE* file = fopen(path, "wb");
  const int is_written = file != NULL && fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
  if (file != NULL && fclose(file) == 0 && is_written) return 1;
  perror(path);
  return 0;
}

static void print_findings(const retrotex_findings* findings) {
  for (size_t index = 0; index < findings->count; ++index) {
    const retrotex_finding* finding = &findings->items[index];
    printf("%s[%s]: %s\n", finding->severity, finding->code, finding->message);
  }
}

static retrotex_result set_options(retrotex_options* options, char** words, retrotex_error** error) {
  retrotex_result result = RETROTEX_OK;
  for (; *words != NULL && result == RETROTEX_OK; ++words) {
    char* value = strchr(*words, '=');
    if (value != NULL) *value++ = '\0';
    result = retrotex_options_set(options, *words, value, error);
  }
  return result;
}

static retrotex_result open_path(const char* path, const retrotex_options* options, retrotex_texture** texture,
                                 retrotex_error** error) {
  char txi_path[FILENAME_MAX];
  const char* dot = strrchr(path, '.');
  snprintf(txi_path, sizeof txi_path, "%.*s.txi", (int)(dot != NULL ? (size_t)(dot - path) : strlen(path)), path);

  const retrotex_file file = {.content = read_file(path), .name = path, .txi = read_file(txi_path)};
  if (file.content.data == NULL) perror(path);
  const retrotex_result result = retrotex_open(&file, options, texture, error);
  /* The texture has its own copy. */
  free((void*)file.content.data);
  free((void*)file.txi.data);
  return result;
}

static retrotex_result show(const retrotex_texture* texture, retrotex_error** error) {
  const retrotex_info* info = retrotex_texture_info(texture);
  printf("%s %s %ux%u, %u levels\n", info->kind, info->format, info->width, info->height, info->levels);

  const char* blending = NULL;
  retrotex_result result = retrotex_txi_value(info, "blending", &blending, error);
  if (blending != NULL) printf("blending: %s\n", blending);
  if (result != RETROTEX_OK) return result;

  const size_t size = (size_t)info->width * info->height * 4;
  uint8_t* rgba = malloc(size);
  result = retrotex_texture_decode(texture, 0, 0, rgba, size, error);
  if (result == RETROTEX_OK) printf("top left: %d %d %d %d\n", rgba[0], rgba[1], rgba[2], rgba[3]);
  free(rgba);
  return result;
}

static int save(const retrotex_output* output, const char* stem) {
  print_findings(&output->info->findings);
  if (!write_file(stem, output->extension, output->file)) return 0;
  if (output->layers_picture.data != NULL && !write_file(stem, "layers.png", output->layers_picture)) return 0;
  return output->info->loose_txi.data == NULL || write_file(stem, "txi", output->info->loose_txi);
}

int main(int count, char** arguments) {
  if (count < 3) {
    fputs("usage: convert_texture TEXTURE OUTPUT_STEM [OPTION[=VALUE]]...\n", stderr);
    return 2;
  }
  retrotex_error* error = NULL;
  retrotex_options* options = NULL;
  retrotex_texture* texture = NULL;
  retrotex_findings* findings = NULL;
  retrotex_output* output = NULL;

  retrotex_result result = retrotex_options_new(&options, &error);
  if (result == RETROTEX_OK) result = set_options(options, arguments + 3, &error);
  if (result == RETROTEX_OK) result = open_path(arguments[1], options, &texture, &error);
  if (result == RETROTEX_OK) result = show(texture, &error);
  if (result == RETROTEX_OK) result = retrotex_check(texture, options, &findings, &error);
  if (result == RETROTEX_OK) print_findings(findings);
  if (result == RETROTEX_OK) result = retrotex_convert(texture, options, &output, &error);
  if (error != NULL) fprintf(stderr, "%s: %s\n", arguments[1], error->finding.message);
  const int is_saved = result == RETROTEX_OK && save(output, arguments[2]);

  retrotex_output_free(output);
  retrotex_findings_free(findings);
  retrotex_texture_free(texture);
  retrotex_options_free(options);
  retrotex_error_free(error);
  return is_saved ? 0 : result == RETROTEX_BAD_USAGE ? 2 : 1;
}
