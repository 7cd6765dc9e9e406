add_custom_command(OUTPUT retrotex.1.gz DEPENDS retrotex_cli make-manual
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-manual $<TARGET_FILE:retrotex_cli> >retrotex.1
                   COMMAND gzip -9nf retrotex.1)
add_custom_target(retrotex_manual ALL DEPENDS retrotex.1.gz)
add_dependencies(retrotex_product retrotex_manual)

set(share ${CMAKE_INSTALL_DATADIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retrotex.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES completion.bash DESTINATION ${share}/bash-completion/completions RENAME retrotex COMPONENT program)
install(FILES mime.xml DESTINATION ${share}/mime/packages RENAME retrotex.xml COMPONENT program)
install(FILES retrotex.thumbnailer DESTINATION ${share}/thumbnailers COMPONENT program)
install(PROGRAMS retrotex-thumbnailer TYPE BIN COMPONENT program)
install(FILES retrotex.desktop DESTINATION ${share}/applications COMPONENT program)
install(FILES ${PROJECT_SOURCE_DIR}/apps/viewer/page/logo.svg DESTINATION ${share}/icons/hicolor/scalable/apps
        RENAME retrotex.svg COMPONENT program)
