@echo off
rem Set up .venv in this clone if need be, then run rebuddy with the given arguments.
setlocal
for %%p in (python py python3) do (
  call %%p -I -S -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul && set "finder=%%p" && goto found
)
set finder=uv run --no-project --python ">=3.11" python
call uv --version >nul 2>nul && goto found
echo rebuddy needs Python 3.11 or later; install a newer Python, or uv. 1>&2
exit /b 1

:found
call %finder% -I "%~dp0bootstrap.py" || exit /b 1
if "%~1"=="" echo (Where a message says `rebuddy`, type `%0`.) 1>&2
"%~dp0..\.venv\Scripts\rebuddy.exe" %*
