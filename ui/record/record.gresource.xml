<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/record">
    <file>record-dialog.ui</file>
    <file>record-form.ui</file>
    <file>run-view.ui</file>
  </gresource>
</gresources>
