# Finds the PACKAGES in their order.
cmake_minimum_required(VERSION 3.19)
project(other_llvm C CXX)
foreach(package IN LISTS PACKAGES)
  find_package(${package} CONFIG REQUIRED)
endforeach()
