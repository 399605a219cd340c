cmake_minimum_required(VERSION 3.22)
project(welkin_server_example LANGUAGES C)

find_package(welkin 0.1 REQUIRED)

add_executable(server main.c)
target_link_libraries(server PRIVATE welkin::welkin)
