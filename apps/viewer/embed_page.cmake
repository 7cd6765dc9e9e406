# Writes OUTPUT, which defines page_files() as the files in FOLDER.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*)
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND rows "      {\"${name}\", R\"page(${text})page\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"viewer/page_files.hpp\"

std::span<const retrotex::viewer::PageFile> retrotex::viewer::page_files() {
  static constexpr PageFile files[] = {
${rows}  };
  return files;
}
")
