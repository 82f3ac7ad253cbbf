<quiz>
  <question type="category">
    <category>
      <text>$course$/top/Exam 6b86/01 own_limit</text>
    </category>
  </question>
  <question type="numerical">
    <name>
      <text>own_limit 1</text>
    </name>
    <questiontext format="html">
      <text>&lt;p&gt;A loss has the curvature λ = 71.5. Above which rate does descent diverge?&lt;/p&gt;</text>
    </questiontext>
    <generalfeedback format="html">
      <text>&lt;p&gt;The limit is 2 / 71.5 = 0.02797.&lt;/p&gt;</text>
    </generalfeedback>
    <defaultgrade>1</defaultgrade>
    <answer format="html" fraction="100">
      <text>0.02797202797</text>
      <feedback format="html">
        <text />
      </feedback>
      <tolerance>0.00027972028</tolerance>
    </answer>
    <answer format="html" fraction="0">
      <text>0.01398601399</text>
      <feedback format="html">
        <text>&lt;p&gt;Likely cause: the rate that lands on the bottom. It may overshoot.&lt;/p&gt;</text>
      </feedback>
      <tolerance>0.00013986014</tolerance>
    </answer>
    <answer format="html" fraction="0">
      <text>*</text>
      <feedback format="html">
        <text />
      </feedback>
      <tolerance>0</tolerance>
    </answer>
  </question>
  <question type="numerical">
    <name>
      <text>own_limit 2</text>
    </name>
    <questiontext format="html">
      <text>&lt;p&gt;A loss has the curvature λ = 4.25. Above which rate does descent diverge?&lt;/p&gt;</text>
    </questiontext>
    <generalfeedback format="html">
      <text>&lt;p&gt;The limit is 2 / 4.25 = 0.4706.&lt;/p&gt;</text>
    </generalfeedback>
    <defaultgrade>1</defaultgrade>
    <answer format="html" fraction="100">
      <text>0.4705882353</text>
      <feedback format="html">
        <text />
      </feedback>
      <tolerance>0.004705882353</tolerance>
    </answer>
    <answer format="html" fraction="0">
      <text>0.2352941176</text>
      <feedback format="html">
        <text>&lt;p&gt;Likely cause: the rate that lands on the bottom. It may overshoot.&lt;/p&gt;</text>
      </feedback>
      <tolerance>0.002352941176</tolerance>
    </answer>
    <answer format="html" fraction="0">
      <text>*</text>
      <feedback format="html">
        <text />
      </feedback>
      <tolerance>0</tolerance>
    </answer>
  </question>
</quiz>
<!-- regression-course exam, format 1 -->
