<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/parts">
    <file>part-list.ui</file>
    <file>parts-dialog.ui</file>
    <file>side-editor.ui</file>
  </gresource>
</gresources>
