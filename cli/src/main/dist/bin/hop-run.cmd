@echo off
rem Stands in for the hop-run.bat of Apache Hop.
"%~dp0millrace.cmd" hop-run %*
