<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/deltagrind">
    <file>code-roles.ini</file>
  </gresource>
</gresources>
