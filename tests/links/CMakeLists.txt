xtal_tests(links xtal::testing)
xtal_outside_tests(links book)

# Sockets belong to the frontend. Their tests are a unit apart, since Asio brings the macros of
# windows.h with it.
set(socket_tests listener_test.cpp socket_test.cpp)
set_source_files_properties(${socket_tests} PROPERTIES UNITY_GROUP sockets)
if(XTAL_FRONTEND)
  target_sources(test-links PRIVATE
    ${PROJECT_SOURCE_DIR}/src/host/process/listener.cpp
    ${PROJECT_SOURCE_DIR}/src/host/process/socket_link.cpp)
  target_link_libraries(test-links PRIVATE fmt::fmt $<$<BOOL:${WIN32}>:mswsock ws2_32>)
  target_compile_definitions(test-links PRIVATE $<$<BOOL:${WIN32}>:_WIN32_WINNT=0x0A00>) # For Asio
  add_dependencies(test-links xtal)
else()
  set_source_files_properties(${socket_tests} PROPERTIES HEADER_FILE_ONLY ON)
endif()
