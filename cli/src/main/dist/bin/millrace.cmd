@echo off
rem Starts Millrace. JAVA_HOME picks the Java, and JAVA_OPTS adds options for it.
setlocal
for %%I in ("%~dp0..") do set "MILLRACE_HOME=%%~fI"

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME (if not exist "%JAVA%" goto no_java) else (where /q java || goto no_java)

rem The JVM's own messages would go to standard output, among the rows.
set "OPTIONS=-Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow -XX:Tier3MinInvocationThreshold=2 -XX:Tier4MinInvocationThreshold=8 -XX:Tier4BackEdgeThreshold=300000 --enable-native-access=ALL-UNNAMED"
set JAVA_OPTS 2>nul | findstr /r /c:"-XX:+Use[A-Za-z0-9]*GC" >nul || set "OPTIONS=%OPTIONS% -XX:+UseParallelGC -XX:GCTimeRatio=9"

"%JAVA%" %OPTIONS% %JAVA_OPTS% "-Dmillrace.home=%MILLRACE_HOME%" -cp "%MILLRACE_HOME%\lib\*" dev.millrace.cli.Main %*
exit /b %ERRORLEVEL%

:no_java
echo millrace: no Java; install Java 17 or later, or set JAVA_HOME 1>&2
exit /b 2
