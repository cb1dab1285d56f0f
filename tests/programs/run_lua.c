/* Runs one Lua script. */
#include "lauxlib.h"
#include "lualib.h"

int main(int count, char **arguments) {
  lua_State *state = luaL_newstate();
  luaL_openlibs(state);
  int failed = count != 2 || luaL_dofile(state, arguments[1]);
  if (failed)
    puts(luaL_tolstring(state, -1, NULL));
  lua_close(state);
  return failed;
}
