# Link options of the display module, stoa_display.

# The references that sdl_trim.c takes over.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/sdl_trim.c" wrappers REGEX "__wrap_")
foreach(wrapper IN LISTS wrappers)
  if(wrapper MATCHES "__wrap_([A-Za-z_]+)")
    target_link_options(stoa_display PRIVATE "-Wl,--wrap=${CMAKE_MATCH_1}")
  endif()
endforeach()

target_link_options(
  stoa_display
  PRIVATE -sMALLOC=emmalloc
          -sGL_ENABLE_GET_PROC_ADDRESS=0
          -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
          -sGL_TRACK_ERRORS=0
          -sHTML5_SUPPORT_DEFERRING_USER_SENSITIVE_REQUESTS=0
          -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0) # It would patch the page's canvas.
