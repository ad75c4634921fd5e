<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/project">
    <file>project-form.ui</file>
    <file>project-page.ui</file>
    <file>revision-picker.ui</file>
  </gresource>
</gresources>
