@echo off
rem Set up .venv in this clone if need be, then run rebuddy with the given arguments.
setlocal
set is_recent="import sys; sys.exit(sys.version_info < (3, 11))"

set python=python
call %python% -I -S -c %is_recent% >nul 2>nul
if %errorlevel%==0 goto found
set python=py
call %python% -I -S -c %is_recent% >nul 2>nul
if %errorlevel%==0 goto found
set python=uv run --no-project --python ">=3.11" python
call uv --version >nul 2>nul
if %errorlevel%==0 goto found
echo rebuddy needs Python 3.11 or later; install a newer Python, or uv. 1>&2
exit /b 1

:found
call %python% -I "%~dp0bootstrap.py"
if not %errorlevel%==0 exit /b %errorlevel%
if "%~1"=="" echo Where a message says `rebuddy`, type `%0`. 1>&2
"%~dp0..\.venv\Scripts\rebuddy.exe" %*
